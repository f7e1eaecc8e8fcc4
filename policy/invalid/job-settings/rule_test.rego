package policy.job_settings_test

import data.policy.job_settings

_valid := {
	"apiVersion": "batch/v1",
	"kind": "Job",
	"metadata": {"name": "shop"},
	"spec": {
		"completionMode": "Indexed",
		"completions": 5,
		"backoffLimitPerIndex": 1,
		"template": {"spec": {"restartPolicy": "Never", "containers": [{"name": "app", "image": "shop:1.4"}]}},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"not indexed": [{"spec": {"completionMode": "NonIndexed"}}, {["spec", "backoffLimitPerIndex"]}],
		"negative": [{"spec": {"backoffLimit": -1}}, {["spec", "backoffLimit"]}],
		"more failures than indexes": [{"spec": {"maxFailedIndexes": 6}}, {["spec", "maxFailedIndexes"]}],
		"very many indexes": [{"spec": {"completions": 100001}}, {["spec", "maxFailedIndexes"]}],
	}

	got := job_settings.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
