package policy.dangling_flux_values_test

import data.lib.scene_test as scene
import data.policy.dangling_flux_values

test_findings[name] if {
	inventory := scene.inventory({})
	some name, [reference, want] in {
		"there": [{"kind": "ConfigMap", "name": "settings", "valuesKey": "region"}, set()],
		"without the usual key": [
			{"kind": "ConfigMap", "name": "settings"},
			{`spec.valuesFrom.0.valuesKey: ConfigMap "settings" has no key "values.yaml"; it has region`},
		],
		"absent": [{"kind": "Secret", "name": "overrides"}, {`warning spec.valuesFrom.0.name: Secret "overrides" is not in namespace "shop"`}],
		"optional": [{"kind": "Secret", "name": "overrides", "optional": true}, set()],
	}
	request := scene.request("helm.toolkit.fluxcd.io/v2", "HelmRelease", {"spec": {"valuesFrom": [reference]}})

	got := dangling_flux_values.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
