package policy.readiness_port_test

import data.lib.scene_test as scene
import data.policy.readiness_port

test_findings[name] if {
	some name, [fields, more, want] in {
		"declared": [
			{"spec": {"containers": [
				{"name": "app", "ports": [{"name": "http"}], "readinessProbe": {"httpGet": {"port": "http"}}},
				{"ports": [{"name": "admin"}]},
			]}},
			{},
			set(),
		],
		"number": [
			{"spec": {"containers": [
				{"name": "app", "ports": [{"name": "http"}], "readinessProbe": {"httpGet": {"port": 9000}}},
				{"ports": [{"name": "admin"}]},
			]}},
			{},
			set(),
		],
		"another container's": [
			{"spec": {"containers": [
				{"name": "app", "ports": [{"name": "http"}], "readinessProbe": {"tcpSocket": {"port": "admin"}}},
				{"ports": [{"name": "admin"}]},
			]}},
			{},
			{`spec.containers.0.readinessProbe.tcpSocket.port: container "app" has no port named "admin" for its readinessProbe; it has http`},
		],
	}
	request := scene.request("v1", "Pod", fields)
	inventory := scene.inventory(more)

	got := readiness_port.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
