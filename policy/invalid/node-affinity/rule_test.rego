package policy.node_affinity_test

import data.lib.podspec_test as fixtures
import data.policy.node_affinity

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{"affinity": {
				"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100}]},
			}},
			[],
		],
		"no terms": [
			{
				"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {}}},
			},
			["affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms"],
		],
		"weight": [
			{"affinity": {
				"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 101}]},
			}},
			["affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution.0.weight"],
		],
	}

	got := node_affinity.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
