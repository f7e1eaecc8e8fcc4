package policy.dangling_chart_value_test

import data.lib.scene_test as scene
import data.policy.dangling_chart_value

_values(value) := {"spec": {"values": {"a": value}}}

_cases := {
	"there": [_values({"secretKeyRef": {"name": "login", "key": "user"}}), {}, set()],
	"no key": [
		_values({"secretKeyRef": {"name": "login", "key": "token"}}), {},
		{`spec.values.a.secretKeyRef.key: Secret "login" has no key "token"; it has user`},
	],
	"optional": [_values({"secretKeyRef": {"name": "login", "key": "token", "optional": true}}), {}, set()],
	"switched off": [_values({"enabled": false, "b": {"secretKeyRef": {"name": "login", "key": "token"}}}), {}, set()],
	"a template": [_values({"secretKeyRef": {"name": "login", "key": "{{ .Values.key }}"}}), {}, set()],
	"the chart's own": [_values({"secretKeyRef": {"name": "database", "key": "token"}}), {}, set()],
	"misspelt": [
		_values({"existingSecret": "logn"}), {},
		{`warning spec.values.a.existingSecret: Secret "logn" is not in namespace "shop"; did you mean "login"?`},
	],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("helm.toolkit.fluxcd.io/v2", "HelmRelease", fields)
	inventory := scene.inventory(object.union(more, {"helm.toolkit.fluxcd.io/v2": {"HelmRelease": {"it": {}}}}))

	got := dangling_chart_value.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
