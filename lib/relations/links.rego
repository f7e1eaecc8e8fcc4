package lib.relations

import data.lib.inventory
import data.lib.workloads

# The judged object's references by name, each {"relation", "kind", "namespace", "name", "path"}, and maybe:
#
#   part      {"sort", "value", "path"}: the "key", "port" or "listener" that the target must have
#   optional  true when the object works without the target
#   vital     as in a row
#   outside   as in a row
#   reverse   true when the edge runs from the target to the judged object
links := links_of(input.object, input.namespace)

# The same for any object, in a namespace.
links_of(resource, namespace) := union({
	{_link(row, path, reference, namespace) | some [row, path, reference] in _mentions(resource)},
	_istio_links(resource, namespace),
	_pod_links(resource, namespace),
})

group := workloads.group_of(input.object.apiVersion)

# Each [row, path, reference] that an object holds.
_mentions(resource) := array.concat(from_rows, owners) if {
	from_rows := [[row, path, object.get(resource, path, "")] |
		some row in _rows_of(resource.apiVersion, resource.kind)
		start := object.get(resource, row.at[0], "")
		start != ""
		_applies(row, resource)
		some path in _follow(row.at[0], start, array.slice(row.at, 1, 3))
	]
	owners := [[{"relation": "owns", "kind": owner.kind, "reverse": true}, ["metadata", "ownerReferences", position], owner] |
		some position, owner in resource.metadata.ownerReferences
	]
}

_applies(row, resource) if {
	object.get(resource, object.get(row, "with", row.at[0]), false) != false
	object.get(resource, object.get(row, "without", [""]), false) == false
}

# The paths to the end of a row's "at", given its first path, the value there, and its other paths.
_follow(first, _, []) := [first]

_follow(first, list, [second]) := [array.concat(first, array.concat([position], second)) | some position, _ in list]

_follow(first, list, [second, third]) := [array.concat(path, array.concat([inner], third)) |
	some position, item in list
	path := array.concat(first, array.concat([position], second))
	some inner, _ in object.get(item, second, [])
]

_link(row, path, written, home) := object.union(_flags(row), link) if {
	is_string(written)
	written != ""
	[namespace, _] := _place(row.kind, {}, "", home)
	link := {"relation": row.relation, "kind": row.kind, "namespace": namespace, "name": written, "path": path}
}

_link(row, path, written, home) := object.union_n([link, _part(row, path, written), _flags(row), optional]) if {
	field := object.get(row, "name", "name")
	written[field] != ""
	reference := _stated(row, written)
	optional := object.filter(reference, ["optional"])
	kind := _kind(row, reference)
	[namespace, name] := _place(kind, reference, written[field], object.get(row, "namespace", home))
	link := {"relation": row.relation, "kind": kind, "namespace": namespace, "name": name, "path": array.concat(path, [field])}
}

_flags(row) := object.union({"vital": false}, object.filter(row, ["outside", "reverse", "vital"]))

_stated(row, written) := {field: written[key] | some field, key in row.fields} if {
	row.fields
} else := written

_kind(row, reference) := row.kind if {
	object.filter(reference, ["apiVersion", "clusterScope", "group", "kind"]) == {}
} else := "argoproj.io/ClusterAnalysisTemplate" if {
	reference.clusterScope == true
} else := inventory.kind_of(reference.apiVersion, object.get(reference, "kind", row.kind)) if {
	reference.apiVersion != ""
} else := concat("/", [reference.group, object.get(reference, "kind", inventory.bare_kind(row.kind))]) if {
	contains(reference.group, ".")
} else := row.kind if {
	object.get(reference, "kind", "") in {"", inventory.bare_kind(row.kind)}
} else := reference.kind if {
	not row.only
	inventory.built_in_versions[reference.kind]
} else := concat("", [trim_suffix(row.kind, inventory.bare_kind(row.kind)), reference.kind]) if {
	not row.only
}

# The [namespace, name] of a target. A Rollout writes a VirtualService of another namespace as name.namespace.
_place(kind, reference, name, home) := ["", name] if {
	inventory.is_cluster_scoped(kind)
} else := [reference.namespace, name] if {
	reference.namespace != ""
} else := [parts[1], parts[0]] if {
	kind == "networking.istio.io/VirtualService"
	parts := split(name, ".")
} else := [home, name] if {
	home != ""
} else := ["", name] if {
	# A cluster-scoped object that leaves out the namespace of a namespaced kind is invalid, which is another finding.
	not inventory.built_in_versions[kind]
}

_part(row, path, reference) := {"part": {"sort": "key", "value": key, "path": array.concat(path, [row.key[0]])}} if {
	key := object.get(reference, row.key[0], row.key[1])
} else := {"part": parts[0]} if {
	parts := [{"sort": "port", "value": value, "path": array.concat(path, field)} |
		some field in row.ports
		value := object.get(reference, field, "")
		not value in {"", 0}
	]
} else := {"part": {"sort": "port", "value": row.default_port, "path": array.concat(path, ["port"])}} if {
	row.default_port
} else := {}
