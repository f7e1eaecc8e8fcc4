package policy.job_failure_policy_test

import data.policy.job_failure_policy

_valid := {
	"apiVersion": "batch/v1",
	"kind": "Job",
	"metadata": {"name": "shop"},
	"spec": {
		"podFailurePolicy": {"rules": [{
			"action": "FailJob",
			"onExitCodes": {"operator": "In", "values": [1, 42]},
		}]},
		"template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "app", "image": "shop:1.4"}]}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"out of order": [
			{"spec": {"podFailurePolicy": {"rules": [{
				"action": "FailJob",
				"onExitCodes": {"operator": "In", "values": [42, 1]},
			}]}}},
			{["spec", "podFailurePolicy", "rules", 0, "onExitCodes", "values"]},
		],
		"matches nothing": [
			{"spec": {"podFailurePolicy": {"rules": [{"action": "Ignore"}]}}},
			{["spec", "podFailurePolicy", "rules", 0]},
		],
		"no limit per index": [
			{"spec": {"podFailurePolicy": {"rules": [{
				"action": "FailIndex",
				"onPodConditions": [{"type": "A"}],
			}]}}},
			{["spec", "podFailurePolicy", "rules", 0, "action"]},
		],
	}

	got := job_failure_policy.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
