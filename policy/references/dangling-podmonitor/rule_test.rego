package policy.dangling_podmonitor_test

import data.lib.scene_test as scene
import data.policy.dangling_podmonitor

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "podMetricsEndpoints": [{"port": "http"}]}},
			{},
			set(),
		],
		"absent": [
			{"spec": {"selector": {"matchLabels": {"app": "db"}}, "podMetricsEndpoints": [{"port": "http"}]}},
			{},
			{`warning spec.selector: no pod in namespace "shop" matches app=db`},
		],
		"unknown port": [
			{"spec": {"selector": {"matchLabels": {"app": "cart"}}, "podMetricsEndpoints": [{"port": "web"}]}},
			{},
			{`spec.podMetricsEndpoints.0.port: Deployment "cart" has no port named "web"; it has dns (UDP), http`},
		],
	}
	request := scene.request("monitoring.coreos.com/v1", "PodMonitor", fields)
	inventory := scene.inventory(more)

	got := dangling_podmonitor.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
