package policy.dangling_poddisruptionbudget_test

import data.lib.scene_test as scene
import data.policy.dangling_poddisruptionbudget

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"selector": {"matchLabels": {"app": "cart"}}}}, {}, set()],
		"no selector": [{"spec": {}}, {}, set()],
		"invalid selector": [
			{"spec": {"selector": {"matchExpressions": [{"key": "app", "operator": "Is"}]}}},
			{},
			set(),
		],
		"expression": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}, "matchExpressions": [{"key": "tier", "operator": "Exists"}]}}},
			{},
			{`warning spec.selector: no pod in namespace "shop" matches app=cart,tier; the nearest is Deployment "cart", which fails "tier"`},
		],
	}
	request := scene.request("policy/v1", "PodDisruptionBudget", fields)
	inventory := scene.inventory(more)

	got := dangling_poddisruptionbudget.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
