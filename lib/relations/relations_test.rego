package lib.relations_test

import data.lib.relations

_shop := {
	"v1": {"Service": {"cart": {"metadata": {"labels": {"app": "cart"}}, "spec": {"selector": {"app": "cart"}}}}},
	"apps/v1": {"Deployment": {"cart": {"spec": {"template": {"metadata": {"labels": {"app": "cart", "track": "a"}}}}}}},
	"discovery.k8s.io/v1": {"EndpointSlice": {"db-1": {"metadata": {"labels": {"kubernetes.io/service-name": "db"}}}}},
	"helm.toolkit.fluxcd.io/v2": {"HelmRelease": {"app": {}}},
	"cert-manager.io/v1": {"Certificate": {"web": {"spec": {"secretName": "web-tls"}}}},
	"networking.istio.io/v1": {"DestinationRule": {"cart": {"spec": {"host": "cart", "subsets": [{"name": "a"}]}}}},
}

_cases := {
	"Service": ["v1", {"spec": {"selector": {"app": "cart"}}}, {"selects apps/v1 Deployment shop/cart"}],
	"PodDisruptionBudget": [
		"policy/v1", {"spec": {"selector": {"matchLabels": {"app": "web"}}}},
		{"protects v1 Pod shop/app=web missing"},
	],
	"Ingress": [
		"networking.k8s.io/v1",
		{"spec": {
			"tls": [{"secretName": "web-tls"}],
			"rules": [{"http": {"paths": [{"backend": {"service": {"name": "cart"}}}, {"backend": {"service": {"name": "x"}}}]}}],
		}},
		{"tls v1 Secret shop/web-tls", "routes to v1 Service shop/cart", "routes to v1 Service shop/x missing"},
	],
	"HTTPRoute": [
		"gateway.networking.k8s.io/v1",
		{"spec": {
			"parentRefs": [{"kind": "Gateway", "name": "edge", "namespace": "infra"}],
			"rules": [{"backendRefs": [{"group": "", "kind": "Service", "name": "cart"}]}],
		}},
		{"attaches to gateway.networking.k8s.io/v1 Gateway infra/edge missing", "routes to v1 Service shop/cart"},
	],
	"RoleBinding": [
		"rbac.authorization.k8s.io/v1",
		{
			"roleRef": {"kind": "ClusterRole", "name": "view"},
			"subjects": [{"kind": "Group", "name": "devs"}, {"kind": "ServiceAccount", "name": "ci"}],
		},
		{"grants rbac.authorization.k8s.io/v1 ClusterRole /view", "binds v1 ServiceAccount shop/ci missing"},
	],
	"Pod": [
		"v1",
		{
			"metadata": {
				"labels": {"helm.toolkit.fluxcd.io/name": "app", "helm.toolkit.fluxcd.io/namespace": "shop"},
				"ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"}],
			},
			"spec": {"volumes": [{"configMap": {"name": "extra", "optional": true}}], "serviceAccount": "default"},
		},
		{
			"manages helm.toolkit.fluxcd.io/v2 HelmRelease shop/app reverse",
			"owns apps/v1 Deployment shop/cart reverse",
			"runs as v1 ServiceAccount shop/default",
		},
	],
	"VirtualService": [
		"networking.istio.io/v1",
		{"spec": {"http": [{"route": [
			{"destination": {"host": "cart.shop.svc.cluster.local", "subset": "a"}},
			{"destination": {"host": "example.com"}},
		]}]}},
		{"routes to v1 Service shop/cart", "subset networking.istio.io/v1 DestinationRule shop/cart"},
	],
	"Rollout": [
		"argoproj.io/v1alpha1",
		{"spec": {
			"workloadRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"},
			"strategy": {"canary": {
				"stableService": "cart",
				"trafficRouting": {"nginx": {"stableIngresses": ["web"]}},
				"steps": [{"analysis": {"templates": [{"templateName": "ok", "clusterScope": true}]}}],
			}},
		}},
		{
			"borrows template apps/v1 Deployment shop/cart", "steers v1 Service shop/cart",
			"steers networking.k8s.io/v1 Ingress shop/web missing",
			"analysis argoproj.io/v1alpha1 ClusterAnalysisTemplate /ok missing",
		},
	],
	"Certificate": ["cert-manager.io/v1", {"spec": {"secretName": "web-tls"}}, {"produces v1 Secret shop/web-tls"}],
	"NetworkPolicy": ["projectcalico.org/v3", {"spec": {"podSelector": {"matchLabels": {"app": "web"}}}}, set()],
}

_text(edge) := concat(" ", array.concat(
	[edge.relation, edge.to.apiVersion, edge.to.kind, concat("/", [edge.to.namespace, edge.to.name])],
	[flag | some flag in ["missing", "reverse"]; edge[flag]],
))

test_edges[kind] if {
	some kind, [api_version, fields, want] in _cases
	resource := object.union({"apiVersion": api_version, "kind": kind, "metadata": {"name": "it"}}, fields)

	got := relations.edges with input as {"object": resource, "namespace": "shop"}
		with data.inventory as {"namespace": {"shop": _shop}}
	{_text(edge) | some edge in got} == want
}

test_hand_written_endpoints if {
	service := {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "db"}, "spec": {}}
	slice := {"apiVersion": "discovery.k8s.io/v1", "kind": "EndpointSlice", "namespace": "shop", "name": "db-1"}

	got := relations.edges with input as {"object": service, "namespace": "shop"}
		with data.inventory as {"namespace": {"shop": _shop}}
	got == {{"relation": "endpoints", "to": slice, "path": ["metadata", "name"], "missing": false}}
}
