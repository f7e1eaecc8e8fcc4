package policy.cronjob_settings_test

import data.policy.cronjob_settings

_valid := {
	"apiVersion": "batch/v1",
	"kind": "CronJob",
	"metadata": {"name": "shop"},
	"spec": {
		"schedule": "@daily",
		"concurrencyPolicy": "Forbid",
		"jobTemplate": {"spec": {"template": {"spec": {
			"restartPolicy": "Never",
			"containers": [{"name": "app", "image": "shop:1.4"}],
		}}}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"unknown policy": [{"spec": {"concurrencyPolicy": "Deny"}}, {["spec", "concurrencyPolicy"]}],
		"negative": [{"spec": {"failedJobsHistoryLimit": -1}}, {["spec", "failedJobsHistoryLimit"]}],
	}

	got := cronjob_settings.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
