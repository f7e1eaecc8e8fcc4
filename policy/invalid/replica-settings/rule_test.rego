package policy.replica_settings_test

import data.policy.replica_settings

_valid := {
	"apiVersion": "apps/v1",
	"kind": "Deployment",
	"metadata": {"name": "shop"},
	"spec": {
		"minReadySeconds": 30,
		"selector": {"matchLabels": {"app": "shop"}},
		"template": {
			"metadata": {"labels": {"app": "shop"}},
			"spec": {"containers": [{"name": "app", "image": "shop:1.4"}]},
		},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"ready after the default deadline": [{"spec": {"minReadySeconds": 600}}, {["spec", "minReadySeconds"]}],
		"later deadline": [{"spec": {"minReadySeconds": 600, "progressDeadlineSeconds": 601}}, set()],
		"early deadline": [{"spec": {"progressDeadlineSeconds": 30}}, {["spec", "progressDeadlineSeconds"]}],
		"negative": [{"spec": {"replicas": -1}}, {["spec", "replicas"]}],
	}

	got := replica_settings.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
