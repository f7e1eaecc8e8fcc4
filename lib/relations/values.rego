package lib.relations

import data.lib.names

# What the inline values of the judged HelmRelease or Application name in the forms that most charts pass on, as links.
# The runner presents the values that come from files as an object of the kind ChartValues.
# Whether a chart uses a value cannot be told without it, so an absent target is only worth a word if it is misspelt.
value_links contains link if {
	some [root, namespace] in _value_roots
	walk(object.get(input.object, root, {}), [below, value])
	some found in _value_links(below[count(below) - 1], value, array.concat(root, below))
	names.valid("dns_subdomain", found.name)
	not _is_switched_off(array.concat(root, below))
	link := object.union({"relation": "passes on", "namespace": namespace, "outside": "usually"}, found)
}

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
	kind := {"existingClaim": "PersistentVolumeClaim", "existingConfigMap": "ConfigMap", "existingSecret": "Secret"}[field]
} else := [{"kind": kind, "namespace": "", "name": value, "path": path}] if {
	kind := {"ingressClassName": "IngressClass", "storageClass": "StorageClass", "storageClassName": "StorageClass"}[field]
}
