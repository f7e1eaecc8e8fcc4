package policy.dangling_route_parent_test

import data.lib.scene_test as scene
import data.policy.dangling_route_parent

test_findings[name] if {
	some name, [fields, more, want] in {
		"a Service in a mesh": [
			{"spec": {"parentRefs": [{"group": "", "kind": "Service", "name": "cart"}]}},
			{},
			set(),
		],
		"present": [
			{"spec": {"parentRefs": [{"name": "edge"}]}},
			{"gateway.networking.k8s.io/v1": {"Gateway": {"edge": {}}}},
			set(),
		],
		"Istio's Gateway": [
			{"spec": {"parentRefs": [{"name": "edge"}]}},
			{"networking.istio.io/v1": {"Gateway": {"edge": {}}}},
			{concat("; ", [
				`spec.parentRefs.0.name: Gateway "edge" is not in namespace "shop"`,
				`the nearest is Gateway "edge" (networking.istio.io/v1), of another API group`,
			])},
		],
	}
	request := scene.request("gateway.networking.k8s.io/v1", "HTTPRoute", fields)
	inventory := scene.inventory(more)

	got := dangling_route_parent.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
