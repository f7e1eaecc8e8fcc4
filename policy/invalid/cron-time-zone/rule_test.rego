package policy.cron_time_zone_test

import data.policy.cron_time_zone

_valid := {
	"apiVersion": "batch/v1",
	"kind": "CronJob",
	"metadata": {"name": "shop"},
	"spec": {
		"schedule": "@daily",
		"timeZone": "Europe/Berlin",
		"jobTemplate": {"spec": {"template": {"spec": {
			"restartPolicy": "Never",
			"containers": [{"name": "app", "image": "shop:1.4"}],
		}}}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"not a zone": [{"spec": {"timeZone": "Europe/Munich"}}, {["spec", "timeZone"]}],
		"the controller's own": [{"spec": {"timeZone": "Local"}}, {["spec", "timeZone"]}],
		"older name": [{"spec": {"timeZone": "Asia/Calcutta"}}, set()],
	}

	got := cron_time_zone.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
