package policy.missing_reference_grant_test

import data.lib.scene_test as scene
import data.policy.missing_reference_grant

_from := {"group": "gateway.networking.k8s.io", "kind": "HTTPRoute", "namespace": "edge"}

_refused := concat(": ", [
	"spec.rules.0.backendRefs.0.namespace",
	`no ReferenceGrant lets the HTTPRoutes of namespace "edge" use Service "cart" in namespace "shop"`,
])

test_findings[name] if {
	route := {"spec": {"rules": [{"backendRefs": [{"name": "cart", "namespace": "shop"}]}]}}
	some name, [source, allowed, known, want] in {
		"every Service": [{}, {}, {}, set()],
		"this Service": [{}, {"name": "cart"}, {}, set()],
		"another Service": [{}, {"name": "db"}, {}, {_refused}],
		"another namespace": [{"namespace": "web"}, {}, {}, {_refused}],
		"a chart may have the grant": [{"namespace": "web"}, {}, {"suppliers": [{"namespace": "shop"}]}, {concat(" ", ["warning", _refused])}],
	}
	request := object.union_n([scene.request("gateway.networking.k8s.io/v1", "HTTPRoute", route), {"namespace": "edge"}, known])
	grant := {"spec": {"from": [object.union(_from, source)], "to": [object.union({"group": "", "kind": "Service"}, allowed)]}}
	inventory := scene.inventory({"gateway.networking.k8s.io/v1beta1": {"ReferenceGrant": {"edge": grant}}})

	got := missing_reference_grant.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
