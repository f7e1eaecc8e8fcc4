package policy.rollout_strategy_test

import data.policy.rollout_strategy

_valid := {
	"apiVersion": "argoproj.io/v1alpha1",
	"kind": "Rollout",
	"metadata": {"name": "shop"},
	"spec": {
		"strategy": {"blueGreen": {"activeService": "shop", "previewService": "shop-preview"}},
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
		"one Service for both": [
			{"spec": {"strategy": {"blueGreen": {"previewService": "shop"}}}},
			{["spec", "strategy", "blueGreen", "previewService"]},
		],
		"two strategies": [{"spec": {"strategy": {"canary": {}}}}, {["spec", "strategy", "blueGreen"]}],
		"limit above history": [
			{"spec": {"strategy": {"blueGreen": {"scaleDownDelayRevisionLimit": 11}}}},
			{["spec", "strategy", "blueGreen", "scaleDownDelayRevisionLimit"]},
		],
		"no anti-affinity mode": [
			{"spec": {"strategy": {"blueGreen": {"antiAffinity": {}}}}},
			{["spec", "strategy", "blueGreen", "antiAffinity"]},
		],
		"two templates": [
			{"spec": {"workloadRef": {"apiVersion": "apps/v1", "kind": "Deployment"}}},
			{["spec", "template"]},
		],
		"StatefulSet": [
			{"spec": {"workloadRef": {"apiVersion": "apps/v1", "kind": "StatefulSet"}}},
			{["spec", "template"], ["spec", "workloadRef"]},
		],
	}

	got := rollout_strategy.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
