package lib.index

import data.lib.hosts
import data.lib.products
import data.lib.workloads

# What other objects produce: produced[namespace][kind][name] holds its makers, each {"ref"}, with "amends"
# for one that only adds keys. What may be made in any namespace is under "".
produced[namespace] := object.union_n(array.concat(own, _certificates(namespace))) if {
	some namespace, _ in data.inventory.namespace
	own := _from_table(namespace, object.remove(products.table, products.far_reaching))
}

produced[""] := object.union_n([entry |
	some namespace in _scopes
	some entry in _from_table(namespace, products.far_reaching)
])

_from_table(namespace, kinds) := [{made.kind: {made.name: {concat("/", [kind, name]): maker}}} |
	some api_version, by_kind in _by_version(namespace)
	some kind, by_name in object.filter(by_kind, kinds)
	some name, resource in by_name
	ref := {"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name}
	some made in products.made_by(api_version, kind, name, resource)
	maker := object.union({"ref": ref}, object.filter(made.row, ["amends"]))
]

# cert-manager issues the certificates of an annotated Ingress or Gateway.
_certificates(namespace) := [{"Secret": {secret: {"": {"ref": ref}}}} |
	by_version := _by_version(namespace)
	some kind in ["Ingress", "Gateway"]
	some api_version, name
	resource := by_version[api_version][kind][name]
	some annotation, _ in resource.metadata.annotations
	annotation in {"cert-manager.io/cluster-issuer", "cert-manager.io/issuer", "kubernetes.io/tls-acme"}
	some secret in array.concat(
		[tls.secretName | some tls in resource.spec.tls],
		[certificate | certificate := resource.spec.listeners[_].tls.certificateRefs[_].name],
	)
	ref := {"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name}
]

# Objects that install others: installers[""][target namespace][name][kind] is [a ref].
# The target is "*" where no valid one is written. They reach across namespaces, so all are filed under the cluster.
installers[""] := object.union_n([{target: {name: {kind: [ref]}}} |
	some namespace, by_version in data.inventory.namespace
	some api_version, by_kind in by_version
	some kind, by_name in object.filter(by_kind, _installers)
	[path, fallback] := _installers[kind][workloads.group_of(api_version)]
	some name, resource in by_name
	written := object.get(resource, path, replace(fallback, "OWN", namespace))
	target := regex.replace(written, `^(.*[^a-z0-9-].*|)$`, "*")
	ref := {"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name}
])

# Kind, then API group, to the path of the target namespace and what its absence means.
_installers := {
	"Application": {"argoproj.io": [["spec", "destination", "namespace"], "*"]},
	"ApplicationSet": {"argoproj.io": [["spec", "template", "spec", "destination", "namespace"], "*"]},
	"HelmChart": {"helm.cattle.io": [["spec", "targetNamespace"], "default"]},
	"HelmRelease": {
		"helm.fluxcd.io": [["spec", "targetNamespace"], "OWN"],
		"helm.toolkit.fluxcd.io": [["spec", "targetNamespace"], "OWN"],
	},
	"Kustomization": {"kustomize.toolkit.fluxcd.io": [["spec", "targetNamespace"], "*"]},
	"Subscription": {"operators.coreos.com": [["metadata", "namespace"], "OWN"]},
}

# Custom resources whose operator might make pods or Services: {"count", "resources"}. A resource is
# {"ref", "fields"}, with each [key, text] that it has at any depth. Past a limit there is only the count.
operated[namespace] := _operated(namespace) if some namespace, _ in data.inventory.namespace

operated[""] := _operated("")

_operated(namespace) := {"count": total, "resources": resources} if {
	types := [[api_version, kind, count(by_name)] |
		some api_version, by_kind in _by_version(namespace)
		contains(api_version, ".")
		some kind, by_name in by_kind
		not _installers[kind][workloads.group_of(api_version)]
		products.may_run_pods(workloads.group_of(api_version), kind)
	]
	total := sum([type[2] | some type in types])
	resources := [{"ref": ref, "fields": _fields(resource)} |
		total <= 50
		some [api_version, kind, _] in types
		some name, resource in _by_version(namespace)[api_version][kind]
		ref := {"apiVersion": api_version, "kind": kind, "namespace": namespace, "name": name}
	]
}

_fields(resource) := {[path[count(path) - 1], value] | walk(resource, [path, value]); is_string(value)}

# DestinationRules by the Service of their host: destination_rules[namespace][its namespace][its name][apiVersion][name].
# A wildcard host has "*" for what it leaves open.
destination_rules[namespace] := object.union_n(entries) if {
	some namespace, by_version in data.inventory.namespace
	entries := [{service[0]: {service[1]: {api_version: {name: true}}}} |
		some api_version in ["networking.istio.io/v1", "networking.istio.io/v1beta1", "networking.istio.io/v1alpha3"]
		some name, rule in by_version[api_version].DestinationRule
		service := hosts.services(rule.spec.host, namespace)
	]
}

# EndpointSlices by their Service: endpoint_slices[namespace][service][apiVersion][name].
endpoint_slices[namespace] := object.union_n(entries) if {
	some namespace, by_version in data.inventory.namespace
	entries := [{slice.metadata.labels["kubernetes.io/service-name"]: {api_version: {name: true}}} |
		some api_version in ["discovery.k8s.io/v1", "discovery.k8s.io/v1beta1"]
		some name, slice in by_version[api_version].EndpointSlice
	]
}

_by_version("") := data.inventory.cluster

_by_version(namespace) := data.inventory.namespace[namespace] if namespace != ""
