package policy.job_selector_test

import data.policy.job_selector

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
		"exported from a cluster": [
			{"spec": {
				"selector": {"matchLabels": {"controller-uid": "5f0c6a52"}},
				"template": {"metadata": {"labels": {"controller-uid": "5f0c6a52"}}},
			}},
			{["spec", "selector"]},
		],
		"manual": [{"spec": {"manualSelector": true, "selector": {"matchLabels": {"a": "b"}}}}, set()],
		"own name": [{"spec": {"template": {"metadata": {"labels": {"job-name": "shop"}}}}}, set()],
		"other name": [
			{"spec": {"template": {"metadata": {"labels": {"job-name": "old"}}}}},
			{["spec", "template", "metadata", "labels", "job-name"]},
		],
		"in a CronJob": [
			{"kind": "CronJob", "spec": {"jobTemplate": {"spec": {"selector": {}}}}},
			{["spec", "jobTemplate", "spec", "selector"]},
		],
	}

	got := job_selector.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
