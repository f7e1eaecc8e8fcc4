package policy.dangling_networkpolicy_test

import data.lib.scene_test as scene
import data.policy.dangling_networkpolicy

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"podSelector": {"matchLabels": {"app": "web"}}}}, {}, set()],
		"every pod": [{"spec": {"podSelector": {}}}, {}, set()],
		"absent": [
			{"spec": {"podSelector": {"matchLabels": {"app": "db"}}}},
			{},
			{`warning spec.podSelector: no pod in namespace "shop" matches app=db`},
		],
	}
	request := scene.request("networking.k8s.io/v1", "NetworkPolicy", fields)
	inventory := scene.inventory(more)

	got := dangling_networkpolicy.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
