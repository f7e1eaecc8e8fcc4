package policy.dangling_horizontalpodautoscaler_test

import data.lib.scene_test as scene
import data.policy.dangling_horizontalpodautoscaler

test_findings[name] if {
	some name, [fields, more, want] in {
		"Rollout": [
			{"spec": {"scaleTargetRef": {"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "name": "web"}}},
			{},
			set(),
		],
		"any version of a custom kind": [
			{"spec": {"scaleTargetRef": {"apiVersion": "example.com/v2", "kind": "Database", "name": "pool"}}},
			{"example.com/v1": {"Database": {"pool": {}}}},
			set(),
		],
		"moved to a Rollout": [
			{"spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}}},
			{},
			{`spec.scaleTargetRef.name: Deployment "web" is not in namespace "shop"; the nearest is Rollout "web", of another kind`},
		],
		"wrong group": [
			{"spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Rollout", "name": "web"}}},
			{},
			{concat("; ", [
				`spec.scaleTargetRef.name: Rollout "web" is not in namespace "shop"`,
				`the nearest is Rollout "web" (argoproj.io/v1alpha1), of another API group`,
			])},
		],
		"misspelt": [
			{"spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "carts"}}},
			{},
			{`spec.scaleTargetRef.name: Deployment "carts" is not in namespace "shop"; did you mean "cart"?`},
		],
		"an operator may make it": [
			{"spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "pool-proxy"}}},
			{"example.com/v1": {"Database": {"pool": {}}}},
			{`warning spec.scaleTargetRef.name: Deployment "pool-proxy" is not in namespace "shop"; Database "pool" may supply it`},
		],
	}
	request := scene.request("autoscaling/v2", "HorizontalPodAutoscaler", fields)
	inventory := scene.inventory(more)

	got := dangling_horizontalpodautoscaler.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
