package policy.dangling_alertmanager_test

import data.lib.scene_test as scene
import data.policy.dangling_alertmanager

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"alerting": {"alertmanagers": [{"name": "cart", "port": "http"}]}}}, {}, set()],
		"the pod's port by number": [
			{"spec": {"alerting": {"alertmanagers": [{"name": "cart", "port": 8080}]}}},
			{},
			set(),
		],
		"unknown port": [
			{"spec": {"alerting": {"alertmanagers": [{"name": "cart", "port": "web"}]}}},
			{},
			{`spec.alerting.alertmanagers.0.port: Service "cart" has no port "web"; it has 80 (http)`},
		],
	}
	request := scene.request("monitoring.coreos.com/v1", "Prometheus", fields)
	inventory := scene.inventory(more)

	got := dangling_alertmanager.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
