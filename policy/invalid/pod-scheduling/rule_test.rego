package policy.pod_scheduling_test

import data.lib.podspec_test as fixtures
import data.policy.pod_scheduling

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"schedulingGates": [{"name": "example.com/quota"}],
				"preemptionPolicy": "Never",
			},
			[],
		],
		"malformed gate": [{"readinessGates": [{"conditionType": "a b"}]}, ["readinessGates.0.conditionType"]],
		"repeated gate": [{"schedulingGates": [{"name": "a"}, {"name": "a"}]}, ["schedulingGates.1.name"]],
		"gated on a node": [{"schedulingGates": [{"name": "a"}], "nodeName": "a"}, ["nodeName?"]],
		"policy": [{"preemptionPolicy": "Always"}, ["preemptionPolicy"]],
	}

	got := pod_scheduling.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
