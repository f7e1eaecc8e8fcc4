package policy.dangling_target_port_test

import data.lib.scene_test as scene
import data.policy.dangling_target_port

test_findings[name] if {
	some name, [fields, more, want] in {
		"declared": [{"spec": {"selector": {"app": "cart"}, "ports": [{"targetPort": "http"}]}}, {}, set()],
		"a number need not be declared": [
			{"spec": {"selector": {"app": "cart"}, "ports": [{"targetPort": 9090}]}},
			{},
			set(),
		],
		"added by a mesh": [
			{"spec": {"selector": {"app": "cart"}, "ports": [{"targetPort": "linkerd-admin"}]}},
			{},
			set(),
		],
		"undeclared": [
			{"spec": {"selector": {"app": "cart"}, "ports": [{"targetPort": "web"}]}},
			{},
			{`spec.ports.0.targetPort: Deployment "cart" has no port named "web"; it has dns (UDP), http`},
		],
		"other protocol": [
			{"spec": {"selector": {"app": "cart"}, "ports": [{"targetPort": "dns"}]}},
			{},
			{`spec.ports.0.targetPort: Deployment "cart" has no TCP port named "dns"; it has dns (UDP), http`},
		],
		"no pod is selected": [{"spec": {"selector": {"app": "db"}, "ports": [{"targetPort": "web"}]}}, {}, set()],
		"an operator's pods": [
			{"spec": {"selector": {"prometheus": "main"}, "ports": [{"targetPort": "web"}]}},
			{"monitoring.coreos.com/v1": {"Prometheus": {"main": {}}}},
			set(),
		],
	}
	request := scene.request("v1", "Service", fields)
	inventory := scene.inventory(more)

	got := dangling_target_port.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
