package policy.workload_restart_policy_test

import data.policy.workload_restart_policy

_valid := {
	"apiVersion": "batch/v1",
	"kind": "Job",
	"metadata": {"name": "shop"},
	"spec": {"template": {"spec": {
		"restartPolicy": "Never",
		"containers": [{"name": "app", "image": "shop:1.4"}],
	}}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"always": [
			{"spec": {"template": {"spec": {"restartPolicy": "Always"}}}},
			{["spec", "template", "spec", "restartPolicy"]},
		],
		"unset": [
			{"spec": {"template": {"spec": {"restartPolicy": ""}}}},
			{["spec", "template", "spec", "restartPolicy"]},
		],
		"with a failure policy": [
			{"spec": {"podFailurePolicy": {}, "template": {"spec": {"restartPolicy": "OnFailure"}}}},
			{["spec", "template", "spec", "restartPolicy"]},
		],
		"Deployment": [
			{
				"apiVersion": "apps/v1",
				"kind": "Deployment",
				"spec": {"template": {"spec": {"activeDeadlineSeconds": 5}}},
			},
			{["spec", "template", "spec", "restartPolicy"], ["spec", "template", "spec", "activeDeadlineSeconds"]},
		],
	}

	got := workload_restart_policy.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
