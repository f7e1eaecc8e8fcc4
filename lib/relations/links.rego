package lib.relations

import data.lib.inventory
import data.lib.workloads

# The judged object's references by name, each {"relation", "kind", "namespace", "name", "path"}, and maybe:
#
#   part      {"sort", "value", "path"}: the "key" or "port" that the target must have
#   optional  true when the object works without the target
#   vital     as in a row
#   reverse   true when the edge runs from the target to the judged object
links contains link if {
	some row in rows(group, input.object.kind)
	some [path, reference] in _follow(row.at)
	link := _link(row, path, reference)
}

links contains link if {
	some position, owner in input.object.metadata.ownerReferences
	row := {"relation": "owns", "kind": owner.kind}
	link := object.union(_link(row, ["metadata", "ownerReferences", position], owner), {"reverse": true})
}

group := workloads.group_of(input.object.apiVersion)

# The [path, value] of everything at the end of a row's "at".
_follow([first]) := [[first, value] | value := _below(input.object, first)]

_follow([first, second]) := [[array.concat(first, array.concat([position], second)), _below(item, second)] |
	some position, item in object.get(input.object, first, [])
]

_follow([first, second, third]) := [[array.concat(path, array.concat([position], third)), _below(item, third)] |
	some [path, list] in _follow_list(first, second)
	some position, item in list
]

_follow_list(first, second) := [[array.concat(first, array.concat([position], second)), object.get(item, second, [])] |
	some position, item in object.get(input.object, first, [])
]

_below(value, []) := value

_below(value, path) := found if {
	path != []
	found := object.get(value, path, "")
	found != ""
}

_link(row, path, reference) := {
	"relation": row.relation, "kind": row.kind, "namespace": input.namespace, "name": reference,
	"path": path, "vital": object.get(row, "vital", false),
} if {
	is_string(reference)
	reference != ""
}

_link(row, path, reference) := object.union(link, _port(row, path, reference)) if {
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

_port(row, path, reference) := {"part": parts[0]} if {
	parts := [{"sort": "port", "value": value, "path": array.concat(path, field)} |
		some field in row.ports
		value := object.get(reference, field, "")
		not value in {"", 0}
	]
} else := {"part": {"sort": "port", "value": row.default_port, "path": array.concat(path, ["port"])}} if {
	row.default_port
} else := {}
