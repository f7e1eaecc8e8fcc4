package policy.dangling_networkpolicypeer_podselector_test

import data.lib.scene_test as scene
import data.policy.dangling_networkpolicypeer_podselector

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {"ingress": [{"from": [{"podSelector": {"matchLabels": {"app": "web"}}}]}]}},
			{},
			set(),
		],
		"other namespaces": [
			{"spec": {"egress": [{"to": [{"podSelector": {"matchLabels": {"app": "db"}}, "namespaceSelector": {}}]}]}},
			{},
			set(),
		],
		"absent": [
			{"spec": {"egress": [{"to": [{"podSelector": {"matchLabels": {"app": "db"}}}]}]}},
			{},
			{`warning spec.egress.0.to.0.podSelector: no pod in namespace "shop" matches app=db`},
		],
	}
	request := scene.request("networking.k8s.io/v1", "NetworkPolicy", fields)
	inventory := scene.inventory(more)

	got := dangling_networkpolicypeer_podselector.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
