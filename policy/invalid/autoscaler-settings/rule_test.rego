package policy.autoscaler_settings_test

import data.policy.autoscaler_settings

_valid := {
	"apiVersion": "autoscaling/v2",
	"kind": "HorizontalPodAutoscaler",
	"metadata": {"name": "shop"},
	"spec": {
		"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "shop"},
		"minReplicas": 2,
		"maxReplicas": 5,
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"minimum above maximum": [{"spec": {"minReplicas": 8}}, {["spec", "maxReplicas"]}],
		"zero": [{"spec": {"minReplicas": 0}}, {["spec", "minReplicas"]}],
		"zero with an external metric": [{"spec": {"minReplicas": 0, "metrics": [{"type": "External"}]}}, set()],
		"no group": [
			{"spec": {"scaleTargetRef": {"apiVersion": "v1"}}},
			{["spec", "scaleTargetRef", "apiVersion"]},
		],
		"negative tolerance": [
			{"spec": {"behavior": {"scaleUp": {"tolerance": "-5m"}}}},
			{["spec", "behavior", "scaleUp", "tolerance"]},
		],
	}

	got := autoscaler_settings.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
