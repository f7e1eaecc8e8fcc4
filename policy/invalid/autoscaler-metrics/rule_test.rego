package policy.autoscaler_metrics_test

import data.policy.autoscaler_metrics

_valid := {
	"apiVersion": "autoscaling/v2",
	"kind": "HorizontalPodAutoscaler",
	"metadata": {"name": "shop"},
	"spec": {
		"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "shop"},
		"maxReplicas": 5,
		"metrics": [{
			"type": "Resource",
			"resource": {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 70}},
		}],
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no value": [
			{"spec": {"metrics": [{
				"type": "Resource",
				"resource": {"name": "cpu", "target": {"type": "Utilization"}},
			}]}},
			{["spec", "metrics", 0, "resource", "target"]},
		],
		"no source": [{"spec": {"metrics": [{"type": "Pods"}]}}, {["spec", "metrics", 0, "pods"]}],
		"zero": [
			{"spec": {"metrics": [{
				"type": "Pods",
				"pods": {"metric": {"name": "a"}, "target": {"type": "Value", "averageValue": "0m"}},
			}]}},
			{["spec", "metrics", 0, "pods", "target", "averageValue"]},
		],
	}

	got := autoscaler_metrics.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
