package policy.dangling_chart_value_test

import data.lib.scene_test as scene
import data.policy.dangling_chart_value

_values(value) := {"spec": {"values": {"a": value}}}

_gateway := {"gateway.networking.k8s.io/v1": {"Gateway": {"edge": {"spec": {"listeners": [{"name": "https"}]}}}}}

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
	"named after the release": [
		{"spec": {"releaseName": "log", "values": {"secretKeyRef": {"name": "{{ .Release.Name }}in", "key": "token"}}}}, {},
		{`spec.values.secretKeyRef.key: Secret "login" has no key "token"; it has user`},
	],
	"a volume": [
		_values({"persistence": {"b": {"type": "secret", "name": "logn"}}}), {},
		{`warning spec.values.a.persistence.b.name: Secret "logn" is not in namespace "shop"; did you mean "login"?`},
	],
	"a listener": [_values({"parentRefs": [{"name": "edge", "namespace": "shop", "sectionName": "https"}]}), _gateway, set()],
	"no listener": [
		_values({"parentRefs": [{"name": "edge", "namespace": "shop", "sectionName": "web"}]}), _gateway,
		{`warning spec.values.a.parentRefs.0.sectionName: Gateway "edge" has no listener "web"; it has https`},
	],
	"a misspelt Gateway": [
		_values({"parentRefs": [{"name": "egde", "namespace": "shop"}]}), _gateway,
		{`warning spec.values.a.parentRefs.0.name: Gateway "egde" is not in namespace "shop"; did you mean "edge"?`},
	],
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
