package policy.no_node_affinity_test

import data.lib.fixtures_test as fixtures
import data.policy.no_node_affinity

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"none": [{}, {["spec", "affinity", "nodeAffinity"]}],
		"set": [
			{
				"affinity": {
					"nodeAffinity": {
						"requiredDuringSchedulingIgnoredDuringExecution": {
							"nodeSelectorTerms": [
								{"matchExpressions": [{"key": "pool", "operator": "In", "values": ["web"]}]},
							],
						},
					},
				},
			},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := no_node_affinity.findings with input as request
	{finding.path | some finding in got} == want
}
