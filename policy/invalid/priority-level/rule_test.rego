package policy.priority_level_test

import data.policy.priority_level

_valid := {
	"apiVersion": "flowcontrol.apiserver.k8s.io/v1",
	"kind": "PriorityLevelConfiguration",
	"metadata": {"name": "shop"},
	"spec": {"type": "Limited", "limited": {"limitResponse": {"type": "Queue", "queuing": {}}}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"exempt by name alone": [{"metadata": {"name": "exempt"}}, {"spec.type"}],
		"fewer queues than the default hand": [_queuing({"queues": 4}), {"spec.limited.limitResponse.queuing.handSize"}],
		"exactly 60 bits": [_queuing({"queues": 64, "handSize": 10}), set()],
		"past 60 bits": [_queuing({"queues": 65, "handSize": 10}), {"spec.limited.limitResponse.queuing.handSize"}],
		"queues, but rejects": [{"spec": {"limited": {"limitResponse": {"type": "Reject"}}}}, {"spec.limited.limitResponse.queuing"}],
	}

	got := priority_level.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}

_queuing(queuing) := {"spec": {"limited": {"limitResponse": {"queuing": queuing}}}}
