package policy.cron_schedule_test

import data.policy.cron_schedule

_valid := {
	"apiVersion": "batch/v1",
	"kind": "CronJob",
	"metadata": {"name": "shop"},
	"spec": {
		"schedule": "30 2 * * 0",
		"jobTemplate": {"spec": {"template": {"spec": {
			"restartPolicy": "Never",
			"containers": [{"name": "app", "image": "shop:1.4"}],
		}}}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"Sunday as 7": [{"spec": {"schedule": "30 2 * * 7"}}, {["spec", "schedule"]}],
		"names and steps": [{"spec": {"schedule": "*/90 1-5/2 ? JAN,jul mon-fri"}}, set()],
		"seconds": [{"spec": {"schedule": "0 30 2 * * *"}}, {["spec", "schedule"]}],
		"across midnight": [{"spec": {"schedule": "0 22-2 * * *"}}, {["spec", "schedule"]}],
		"time zone": [{"spec": {"schedule": "CRON_TZ=UTC 0 3 * * *"}}, {["spec", "schedule"]}],
		"interval": [{"spec": {"schedule": "@every 1h30m"}}, set()],
		"interval in days": [{"spec": {"schedule": "@every 1d"}}, {["spec", "schedule"]}],
	}

	got := cron_schedule.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
