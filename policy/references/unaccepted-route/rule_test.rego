package policy.unaccepted_route_test

import data.lib.scene_test as scene
import data.policy.unaccepted_route

_listeners := [
	{"name": "https", "port": 443, "protocol": "HTTPS", "hostname": "*.example.com", "allowedRoutes": {"namespaces": {"from": "All"}}},
	{"name": "staff", "port": 80, "protocol": "HTTP"},
	{"name": "mail", "port": 25, "protocol": "TCP", "allowedRoutes": {"namespaces": {"from": "All"}}},
	{"name": "teams", "port": 81, "protocol": "HTTP", "allowedRoutes": {"namespaces": {"from": "Selector", "selector": _public}}},
]

_public := {"matchLabels": {"public": "yes"}}

_inventory := {
	"cluster": {"v1": {"Namespace": {"shop": {}}}},
	"namespace": {"net": {"gateway.networking.k8s.io/v1": {"Gateway": {"edge": {"spec": {"listeners": _listeners}}}}}},
}

_cases := {
	"any listener": [{}, ["a.b.example.com"], ""],
	"a wildcard of its own": [{"sectionName": "https"}, ["*.com"], ""],
	"one hostname of two": [{"sectionName": "https"}, ["a.example.org", "a.example.com"], ""],
	"a hostname that is filled in later": [{"sectionName": "https"}, ["a.${DOMAIN}"], ""],
	"the bare domain": [
		{"sectionName": "https"}, ["example.com"],
		"spec.hostnames: %s serves none of these hostnames; it serves *.example.com",
	],
	"no such listener": [
		{"sectionName": "htps"}, [],
		`spec.parentRefs.0.sectionName: %s has no listener "htps"; it has https, mail, staff, teams`,
	],
	"another port": [{"sectionName": "https", "port": 80}, [], "spec.parentRefs.0.port: %s has no such listener on port 80"],
	"another kind": [{"port": 25}, [], `spec.parentRefs.0: %s takes no HTTPRoute on its listener "mail"`],
	"another namespace": [{"sectionName": "staff"}, [], `spec.parentRefs.0: %s takes no route from namespace "shop" on its listener "staff"`],
	"a label": [{"sectionName": "teams"}, [], `warning spec.parentRefs.0: %s takes no route from namespace "shop" on its listener "teams"`],
}

test_findings[name] if {
	some name, [parent, hostnames, want] in _cases
	spec := {"parentRefs": [object.union(parent, {"name": "edge", "namespace": "net"})], "hostnames": hostnames}
	request := object.union(scene.request("gateway.networking.k8s.io/v1", "HTTPRoute", {"spec": spec}), {"unfilled": {"a.${DOMAIN}": "a.*"}})

	got := unaccepted_route.findings with input as request with data.inventory as _inventory
	scene.lines(got) == {replace(want, "%s", `Gateway "edge" in namespace "net"`) | want != ""}
}
