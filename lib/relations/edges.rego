package lib.relations

import data.lib.inventory
import data.lib.products
import data.lib.wording

# What the judged object refers to, each {"relation", "to", "path", "missing"}. "to" is a ref; where a selector
# finds nothing its name is the selector. With "reverse" the edge runs from "to" to the judged object.
edges contains object.union(edge, object.filter(link, ["reverse"])) if {
	some link in union({links, addresses, value_links})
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

edges contains {"relation": "takes", "to": ref, "path": ["metadata", "labels"], "missing": false, "reverse": true} if {
	some ref in selecting_servers
}

edges contains {"relation": "endpoints", "to": ref, "path": ["metadata", "name"], "missing": false} if {
	some ref in endpoints
}

edges contains {"relation": "subset", "to": ref, "path": subset.path, "missing": false} if {
	some subset in subsets
	some ref in subset.rules
	inventory.resolve(ref).spec.subsets[_].name == subset.name
}

edges contains {"relation": "produces", "to": to, "path": made.row.at, "missing": false} if {
	some made in products.of(input.object)
	not made.row.names
	made.name != products.any_name
	not made.row.everywhere
	to := _ref_of({"kind": made.kind, "namespace": input.namespace, "name": made.name})
}

# The [ref, whether it is missing] of a link's target. An absent one has no edge if it is optional, or expected outside the set.
_destination(link) := [ref, false] if {
	ref := target(link)
} else := [_ref_of(link), false] if {
	supplied(link)
} else := [_ref_of(link), false] if {
	undecidable(link)
	not link.outside == "usually"
} else := [_ref_of(link), true] if {
	not link.optional
	not link.outside == "usually"
	not link.guessed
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

_usual_versions := {"argoproj.io": "v1alpha1", "helm.toolkit.fluxcd.io": "v2", "keda.sh": "v1alpha1"}

_sole(namespaces) := min(namespaces) if {
	count(namespaces) == 1
} else := input.namespace
