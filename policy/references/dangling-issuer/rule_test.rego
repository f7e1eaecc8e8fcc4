package policy.dangling_issuer_test

import data.lib.scene_test as scene
import data.policy.dangling_issuer

_live := {"cert-manager.io/v1": {"ClusterIssuer": {"live": {}}}}

_ingress := {
	"apiVersion": "networking.k8s.io/v1", "kind": "Ingress",
	"metadata": {"annotations": {"cert-manager.io/cluster-issuer": "test"}},
}

_cases := {
	"there": [{"spec": {"issuerRef": {"name": "live", "kind": "ClusterIssuer"}}}, _live, set()],
	"without its kind": [
		{"spec": {"issuerRef": {"name": "live"}}}, _live,
		{`spec.issuerRef.name: Issuer "live" is not in namespace "shop"; the nearest is ClusterIssuer "live", of another kind`},
	],
	"misspelt": [
		{"spec": {"issuerRef": {"name": "lvie", "kind": "ClusterIssuer"}}}, _live,
		{`spec.issuerRef.name: ClusterIssuer "lvie" is not in the set; did you mean "live"?`},
	],
	"the platform's": [{"spec": {"issuerRef": {"name": "live", "kind": "ClusterIssuer"}}}, {}, set()],
	"an Ingress": [
		object.union(_ingress, {"spec": {"tls": [{}]}}), _live,
		{`warning metadata.annotations.cert-manager.io/cluster-issuer: ClusterIssuer "test" is not in the set`},
	],
	"an Ingress with nothing to issue": [_ingress, _live, set()],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("cert-manager.io/v1", "Certificate", fields)
	inventory := scene.inventory(more)

	got := dangling_issuer.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
