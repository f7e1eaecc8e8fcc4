package lib.relations

import data.lib.inventory
import data.lib.workloads

# The judged object's references by name, each {"relation", "kind", "namespace", "name", "path"}, and maybe:
#
#   part      {"sort", "value", "path"}: the "key" or "port" that the target must have
#   optional  true when the object works without the target
#   vital     as in a row
#   reverse   true when the edge runs from the target to the judged object
links := ({_link(row, path, reference) | some [row, path, reference] in _mentions} | _istio_links) | _pod_links

group := workloads.group_of(input.object.apiVersion)

# Each [row, path, reference] that the judged object holds.
_mentions contains [row, path, reference] if {
	some row in _rows_of(input.object.apiVersion, input.object.kind)
	start := object.get(input.object, row.at[0], "")
	start != ""
	some path in _follow(row.at[0], start, array.slice(row.at, 1, 3))
	reference := object.get(input.object, path, "")
}

_mentions contains [row, ["metadata", "ownerReferences", position], owner] if {
	some position, owner in input.object.metadata.ownerReferences
	row := {"relation": "owns", "kind": owner.kind, "reverse": true}
}

# The paths to the end of a row's "at", given its first path, the value there, and its other paths.
_follow(first, _, []) := [first]

_follow(first, list, [second]) := [array.concat(first, array.concat([position], second)) | some position, _ in list]

_follow(first, list, [second, third]) := [array.concat(path, array.concat([inner], third)) |
	some position, item in list
	path := array.concat(first, array.concat([position], second))
	some inner, _ in object.get(item, second, [])
]

_link(row, path, reference) := {
	"relation": row.relation, "kind": row.kind, "namespace": input.namespace, "name": reference,
	"path": path, "vital": object.get(row, "vital", false),
} if {
	is_string(reference)
	reference != ""
}

_link(row, path, reference) := object.union_n([link, _part(row, path, reference), flags]) if {
	flags := object.union(object.filter(row, ["reverse"]), object.filter(reference, ["optional"]))
	field := object.get(row, "name", "name")
	reference[field] != ""
	kind := _kind(row, reference)
	[namespace, name] := _place(kind, reference, reference[field])
	link := {
		"relation": row.relation, "kind": kind, "namespace": namespace, "name": name,
		"path": array.concat(path, [field]), "vital": object.get(row, "vital", false),
	}
}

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

_cluster_scoped := {"ClusterRole", "ClusterRoleBinding", "Namespace", "Node", "argoproj.io/ClusterAnalysisTemplate"}

# The [namespace, name] of a target. A Rollout writes a VirtualService of another namespace as name.namespace.
_place(kind, reference, name) := ["", name] if {
	kind in _cluster_scoped
} else := [reference.namespace, name] if {
	reference.namespace != ""
} else := [parts[1], parts[0]] if {
	kind == "networking.istio.io/VirtualService"
	parts := split(name, ".")
} else := [input.namespace, name] if {
	input.namespace != ""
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
