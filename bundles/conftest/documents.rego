# METADATA
# description: Finds the objects in conftest's input, and lays them out as Gatekeeper's inventory.
package crosscheck.documents

import data.lib.exported
import data.lib.workloads

# With --combine the input is a list of {"path", "contents"}. Without, it is one document.
default combined := false

combined if is_array(input)

_documents := [{"file": object.get(entry, "path", ""), "value": object.get(entry, "contents", entry)} | some entry in input] if {
	combined
} else := [{"file": "", "value": input}]

# Each {"file", "value"}. Lists are unwrapped two deep, for a List of typed lists.
objects := [{"file": document.file, "value": value} |
	some document in _documents
	some outer in _items(document.value)
	some value in _items(outer)
	is_string(value.apiVersion)
	is_string(value.kind)
	is_object(value.metadata)
	not contains(value.apiVersion, "config.k8s.io/")
]

_items(value) := value if {
	is_array(value)
} else := [object.union(implied, item) | some item in value.items] if {
	endswith(value.kind, "List")
	is_array(value.items)
	implied := {"apiVersion": value.apiVersion, "kind": trim_suffix(value.kind, "List")}
} else := [value]

# Each {"file", "object", "namespace", "keys"}: the object as rules expect it, and the names of all its fields.
subjects := [_subject(found.file, found.value, _without_nulls(found.value)) | some found in objects]

_subject(file, written, resource) := {"file": file, "object": resource, "namespace": _namespace(resource), "keys": _keys(written)}

_keys(value) := {path[count(path) - 1] | walk(value, [path, _])}

_without_nulls(value) := json.patch(value, _null_patches(value)) if {
	contains(json.marshal(value), ":null")
} else := value

_null_patches(value) := [_null_patch(path) | walk(value, [path, null]); is_string(path[count(path) - 1])]

# The server reads a null in a map of strings as "", and any other as an absent field.
_null_patch(path) := {"op": "replace", "path": path, "value": ""} if {
	path[count(path) - 2] in {"annotations", "binaryData", "data", "labels", "matchLabels", "nodeSelector", "stringData"}
} else := {"op": "remove", "path": path}

_cluster_scoped := {pair | some pair in exported.cluster_scoped} | {[spec.group, spec.names.kind] |
	some found in objects
	found.value.kind == "CustomResourceDefinition"
	spec := found.value.spec
	spec.scope == "Cluster"
}

_namespace(resource) := "" if {
	[workloads.group_of(resource.apiVersion), resource.kind] in _cluster_scoped
} else := resource.metadata.namespace if {
	count(resource.metadata.namespace) > 0
} else := exported.default_namespace

# Of two objects with one identity the later wins, as in a cluster.
_last := object.union_n([{json.marshal(_slot(subject)): position} | some position, subject in subjects])

_slot(subject) := [subject.namespace, subject.object.apiVersion, subject.object.kind, sprintf("%v", [name])] if {
	name := object.get(subject.object.metadata, "name", object.get(subject.object.metadata, "generateName", ""))
}

inventory := object.union_n(array.concat(
	[{"cluster": {}, "namespace": {}}],
	[_branch(_slot(subjects[position]), subjects[position].object) | some position in _last],
))

_branch([namespace, api_version, kind, name], resource) := {"cluster": {api_version: {kind: {name: resource}}}} if {
	namespace == ""
} else := {"namespace": {namespace: {api_version: {kind: {name: resource}}}}}
