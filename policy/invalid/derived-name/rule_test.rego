package policy.derived_name_test

import data.policy.derived_name

_valid := {
	"apiVersion": "batch/v1",
	"kind": "CronJob",
	"metadata": {"name": "nightly-report"},
	"spec": {
		"schedule": "@daily",
		"jobTemplate": {"spec": {"template": {"spec": {
			"restartPolicy": "Never",
			"containers": [{"name": "app", "image": "shop:1.4"}],
		}}}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"too long": [
			{"metadata": {"name": "nightly-report-of-orders-that-were-returned-unopened-eu"}},
			{["metadata", "name"]},
		],
		"just fits": [{"metadata": {"name": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}}, set()],
		"generated": [
			{"metadata": {"name": "", "generateName": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}},
			{["metadata", "generateName"]},
		],
		"long Job": [
			{
				"kind": "Job",
				"metadata": {"name": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"},
			},
			{["metadata", "name"]},
		],
		"dot in an indexed Job": [
			{"kind": "Job", "metadata": {"name": "a.b"}, "spec": {"completionMode": "Indexed"}},
			{["metadata", "name"]},
		],
	}

	got := derived_name.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
