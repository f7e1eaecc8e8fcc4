package policy.pod_affinity_test

import data.lib.podspec_test as fixtures
import data.policy.pod_affinity

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{"affinity": {"podAffinity": {
				"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "a", "labelSelector": {}, "matchLabelKeys": ["app"]}],
			}}},
			[],
		],
		"no topology key": [
			{
				"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{}]}},
			},
			["affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.0.topologyKey"],
		],
		"no weight": [
			{"affinity": {"podAffinity": {
				"preferredDuringSchedulingIgnoredDuringExecution": [{"podAffinityTerm": {"topologyKey": "a"}}],
			}}},
			["affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution.0.weight"],
		],
		"key in the selector": [
			{"affinity": {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{
				"topologyKey": "a",
				"labelSelector": {"matchLabels": {"app": "web"}},
				"matchLabelKeys": ["app"],
			}]}}},
			["affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.0.matchLabelKeys.0?"],
		],
	}

	got := pod_affinity.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
