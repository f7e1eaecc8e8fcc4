package policy.job_success_policy_test

import data.policy.job_success_policy

_valid := {
	"apiVersion": "batch/v1",
	"kind": "Job",
	"metadata": {"name": "shop"},
	"spec": {
		"completionMode": "Indexed",
		"completions": 5,
		"successPolicy": {"rules": [{"succeededIndexes": "0-4"}]},
		"template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "app", "image": "shop:1.4"}]}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"past the last index": [
			{"spec": {"successPolicy": {"rules": [{"succeededIndexes": "1-5"}]}}},
			{["spec", "successPolicy", "rules", 0, "succeededIndexes"]},
		],
		"count within reach": [
			{"spec": {"successPolicy": {"rules": [{"succeededIndexes": "0,2-3", "succeededCount": 3}]}}},
			set(),
		],
		"count out of reach": [
			{"spec": {"successPolicy": {"rules": [{"succeededIndexes": "0,2-3", "succeededCount": 4}]}}},
			{["spec", "successPolicy", "rules", 0, "succeededCount"]},
		],
	}

	got := job_success_policy.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
