package policy.dangling_route_test

import data.lib.scene_test as scene
import data.policy.dangling_route

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"rules": [{"backendRefs": [{"name": "cart", "port": 80}]}]}}, {}, set()],
		"unknown port": [
			{"spec": {"rules": [{"backendRefs": [{"name": "cart", "port": 81}]}]}},
			{},
			{`spec.rules.0.backendRefs.0.port: Service "cart" has no port 81; it has 80 (http)`},
		],
		"absent": [
			{"spec": {"rules": [{"backendRefs": [{"name": "db", "port": 80}]}]}},
			{},
			{`spec.rules.0.backendRefs.0.name: Service "db" is not in namespace "shop"`},
		],
		"a namespace that the set does not hold": [
			{"spec": {"rules": [{"backendRefs": [{"name": "cart", "namespace": "other"}]}]}},
			{},
			{concat("; ", [
				`warning spec.rules.0.backendRefs.0.name: Service "cart" is not in namespace "other"`,
				`the nearest is Service "cart" in namespace "shop"`,
			])},
		],
		"another kind of backend": [
			{"spec": {"rules": [{"backendRefs": [{"name": "db", "group": "example.com", "kind": "Backend"}]}]}},
			{},
			{`warning spec.rules.0.backendRefs.0.name: Backend "db" is not in namespace "shop"`},
		],
	}
	request := scene.request("gateway.networking.k8s.io/v1", "HTTPRoute", fields)
	inventory := scene.inventory(more)

	got := dangling_route.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
