package policy.rollout_traffic_routing_test

import data.policy.rollout_traffic_routing

_valid := {
	"apiVersion": "argoproj.io/v1alpha1",
	"kind": "Rollout",
	"metadata": {"name": "shop"},
	"spec": {
		"strategy": {"canary": {
			"stableService": "shop",
			"canaryService": "shop-canary",
			"trafficRouting": {"nginx": {"stableIngress": "shop"}},
		}},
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
		"step for another router": [
			{"spec": {"strategy": {"canary": {
				"trafficRouting": {"managedRoutes": [{"name": "beta"}]},
				"steps": [{"setHeaderRoute": {"name": "beta"}}],
			}}}},
			{["spec", "strategy", "canary", "steps", 0, "setHeaderRoute"]},
		],
		"no canary Service": [
			{"spec": {"strategy": {"canary": {"canaryService": ""}}}},
			{["spec", "strategy", "canary", "canaryService"]},
		],
		"unmanaged route": [
			{"spec": {"strategy": {"canary": {
				"trafficRouting": {"plugins": {"a": {}}},
				"steps": [{"setMirrorRoute": {"name": "a"}}],
			}}}},
			{["spec", "strategy", "canary", "steps", 0, "setMirrorRoute", "name"]},
		],
		"both forms": [
			{"spec": {"strategy": {"canary": {"trafficRouting": {"nginx": {"stableIngresses": ["a"]}}}}}},
			{["spec", "strategy", "canary", "trafficRouting", "nginx", "stableIngresses"]},
		],
		"finer weights": [
			{"spec": {"strategy": {"canary": {"trafficRouting": {"maxTrafficWeight": 1000}}}}},
			set(),
		],
	}

	got := rollout_traffic_routing.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
