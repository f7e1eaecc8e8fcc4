package lib.relations

import data.lib.inventory
import data.lib.products
import data.lib.wording

# What the judged object refers to, each {"relation", "to", "path", "missing"}. "to" is a ref; where a selector
# finds nothing its name is the selector. With "reverse" the edge runs from "to" to the judged object.
edges contains object.union(edge, object.filter(link, ["reverse"])) if {
	some link in links
	link.name != ""
	[to, missing] := _destination(link)
	edge := {"relation": link.relation, "to": to, "path": link.path, "missing": missing}
}

edges contains {"relation": selection.relation, "to": ref, "path": selection.path, "missing": false} if {
	some selection in selections
	some ref in selected(selection)
}

edges contains {"relation": selection.relation, "to": to, "path": selection.path, "missing": true} if {
	some selection in selections
	selects_nothing(selection)
	to := {
		"apiVersion": "v1", "kind": {"pods": "Pod", "services": "Service"}[selection.table],
		"namespace": _sole(selection.namespaces), "name": wording.selector(selection.selector),
	}
}

# Flux labels what it applies with the name of the object that manages it.
edges contains {"relation": "manages", "to": to, "path": path, "missing": false, "reverse": true} if {
	labels := input.object.metadata.labels
	some flux_group, kind in {"helm.toolkit.fluxcd.io/": "HelmRelease", "kustomize.toolkit.fluxcd.io/": "Kustomization"}
	path := ["metadata", "labels", concat("", [flux_group, "name"])]
	to := target({
		"kind": concat("", [flux_group, kind]),
		"namespace": labels[concat("", [flux_group, "namespace"])],
		"name": labels[path[2]],
	})
}

edges contains {"relation": "endpoints", "to": ref, "path": ["metadata", "name"], "missing": false} if {
	some ref in endpoints
}

edges contains {"relation": "subset", "to": ref, "path": subset.path, "missing": false} if {
	some subset in subsets
	some ref in subset.rules
	inventory.resolve(ref).spec.subsets[_].name == subset.name
}

edges contains {"relation": "produces", "to": to, "path": row.at, "missing": false} if {
	owner := input.object.metadata.name
	rows_by_group := products.table[input.object.kind]
	some row in object.get(rows_by_group, group, [])
	not row.names
	source := object.get(input.object, row.at, object.get(row, "own_name", false))
	some made in products.made(row, owner, source)
	to := _ref_of(object.union(made, {"namespace": input.namespace}))
}

# The [ref, whether it is missing] of a link's target. An optional target that is absent has no edge.
_destination(link) := [ref, false] if {
	ref := target(link)
} else := [_ref_of(link), false] if {
	supplied(link)
} else := [_ref_of(link), false] if {
	undecidable(link)
} else := [_ref_of(link), true] if {
	not link.optional
}

_ref_of(link) := {
	"apiVersion": _likely_version(link.kind), "kind": inventory.bare_kind(link.kind),
	"namespace": link.namespace, "name": link.name,
}

_likely_version(kind) := version if {
	version := inventory.built_in_versions[kind][0]
} else := concat("/", [api_group, object.get(_usual_versions, api_group, "v1")]) if {
	[api_group, _] := split(kind, "/")
} else := "v1"

_usual_versions := {"argoproj.io": "v1alpha1", "helm.toolkit.fluxcd.io": "v2"}

_sole(namespaces) := min(namespaces) if {
	count(namespaces) == 1
} else := input.namespace
