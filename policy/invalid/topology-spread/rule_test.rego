package policy.topology_spread_test

import data.lib.podspec_test as fixtures
import data.policy.topology_spread

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{"topologySpreadConstraints": [{
				"maxSkew": 1,
				"topologyKey": "a",
				"whenUnsatisfiable": "DoNotSchedule",
				"minDomains": 2,
			}]},
			[],
		],
		"incomplete": [
			{"topologySpreadConstraints": [{"maxSkew": 0, "topologyKey": "a"}]},
			[
				"topologySpreadConstraints.0.maxSkew",
				"topologySpreadConstraints.0.whenUnsatisfiable",
			],
		],
		"soft with domains": [
			{"topologySpreadConstraints": [{
				"maxSkew": 1,
				"topologyKey": "a",
				"whenUnsatisfiable": "ScheduleAnyway",
				"minDomains": 2,
			}]},
			["topologySpreadConstraints.0.minDomains"],
		],
		"repeated": [
			{"topologySpreadConstraints": [
				{"maxSkew": 1, "topologyKey": "a", "whenUnsatisfiable": "DoNotSchedule"},
				{"maxSkew": 2, "topologyKey": "a", "whenUnsatisfiable": "DoNotSchedule"},
			]},
			["topologySpreadConstraints.1.topologyKey"],
		],
	}

	got := topology_spread.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_33[name] if {
	some name, [spec, want] in {
		"malformed key": [
			{"topologySpreadConstraints": [{
				"maxSkew": 1,
				"topologyKey": "a",
				"whenUnsatisfiable": "DoNotSchedule",
				"labelSelector": {},
				"matchLabelKeys": ["a b"],
			}]},
			["topologySpreadConstraints.0.matchLabelKeys.0"],
		],
		"key in the selector": [
			{"topologySpreadConstraints": [{
				"maxSkew": 1,
				"topologyKey": "a",
				"whenUnsatisfiable": "DoNotSchedule",
				"labelSelector": {"matchLabels": {"a": "b"}},
				"matchLabelKeys": ["a"],
			}]},
			["topologySpreadConstraints.0.matchLabelKeys.0"],
		],
	}

	got := topology_spread.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 33
	fixtures.places(got) == want
}
