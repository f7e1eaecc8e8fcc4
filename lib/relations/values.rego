package lib.relations

import data.lib.names

# What the inline values of the judged HelmRelease or Application name in the forms that most charts pass on, as links.
# The runner presents the values that come from files as an object of the kind ChartValues.
# Whether a chart uses a value cannot be told without it, so an absent target is only worth a word if it is misspelt.
value_links contains link if {
	some [root, namespace] in _value_roots
	walk(object.get(input.object, root, {}), [below, value])
	some found in _value_links(below[count(below) - 1], value, array.concat(root, below))
	is_string(found.name)
	name := _with_release(found.name)
	names.valid("dns_subdomain", name)
	not _is_switched_off(array.concat(root, below))
	link := object.union_n([{"relation": "passes on", "namespace": namespace, "outside": "usually"}, found, {"name": name}])
}

# Many charts run their values as templates. Flux puts a target namespace before the default name of a release.
_with_release(text) := concat(release, regex.split(`\{\{-? *\.Release\.Name *-?\}\}`, text)) if {
	contains(text, "{{")
	input.object.kind == "HelmRelease"
	prefix := [namespace | namespace := input.object.spec.targetNamespace]
	release := object.get(input.object.spec, "releaseName", concat("-", array.concat(prefix, [input.object.metadata.name])))
} else := text

_is_switched_off(path) if {
	some depth, _ in path
	section := object.get(input.object, array.slice(path, 0, depth), {})
	section.enabled == false
}

_value_roots contains [["values"], input.namespace] if [group, input.object.kind] == ["crosscheck", "ChartValues"]

_value_roots contains [["spec", "values"], object.get(input.object.spec, "targetNamespace", input.namespace)] if {
	[group, input.object.kind] == ["helm.toolkit.fluxcd.io", "HelmRelease"]
	not input.object.spec.kubeConfig
}

_value_roots contains [array.concat(source, ["helm", "valuesObject"]), input.object.spec.destination.namespace] if {
	[group, input.object.kind] == ["argoproj.io", "Application"]
	some here in object.filter(input.object.spec.destination, ["name", "server"])
	here in {"https://kubernetes.default.svc", "in-cluster"}
	some source in array.concat([["spec", "source"]], [["spec", "sources", position] | some position, _ in input.object.spec.sources])
}

_value_links(field, value, path) := [_keyed(_use("passes on", kind, value, path, ["name"]), value.key, path)] if {
	kind := {"configMapKeyRef": "ConfigMap", "secretKeyRef": "Secret"}[field]
	names.valid("config_key", value.key)
} else := [_use("passes on", kind, value, path, ["name"])] if {
	kind := {"configMapRef": "ConfigMap", "secretRef": "Secret"}[field]
} else := [{"kind": kind, "name": value, "path": path}] if {
	kind := _namespaced_values[field]
} else := [{"kind": kind, "namespace": "", "name": value, "path": path}] if {
	kind := _cluster_values[field]
} else := [_parent_link(array.concat(path, [position]), parent) | some position, parent in value] if {
	field == "parentRefs"
} else := [_use("passes on", kind, value, path, ["name"])] if {
	path[count(path) - 2] == "persistence"
	kind := {"configMap": "ConfigMap", "secret": "Secret"}[value.type]
}

_namespaced_values := {
	"claimName": "PersistentVolumeClaim",
	"existingClaim": "PersistentVolumeClaim",
	"existingConfigMap": "ConfigMap",
	"existingSecret": "Secret",
	"existingSecretName": "Secret",
}

_cluster_values := {
	"cert-manager.io/cluster-issuer": "cert-manager.io/ClusterIssuer",
	"ingressClassName": "IngressClass",
	"priorityClassName": "PriorityClass",
	"storageClass": "StorageClass",
	"storageClassName": "StorageClass",
}

_parent_link(path, parent) := object.union(link, listener) if {
	link := _link({"relation": "passes on", "kind": "gateway.networking.k8s.io/Gateway"}, path, parent, parent.namespace)
	listener := {"part": {"sort": "listener", "value": parent.sectionName, "path": array.concat(path, ["sectionName"])} |
		names.valid("dns_subdomain", parent.sectionName)
	}
}
