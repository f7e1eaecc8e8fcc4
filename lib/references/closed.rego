package lib.references

import data.lib.index
import data.lib.inventory
import data.lib.relations
import data.lib.wording
import data.lib.workloads

# The reasons why a link's target might exist after all. With none, its absence is an error.
link_doubts(link) := [{}] if {
	not link.vital
} else := [{}] if {
	# A route may lead to a backend of any kind, but only a Service is sure to be written by hand.
	link.relation == "routes to"
	link.kind != "Service"
} else := array.concat(_open(link.namespace), [_supplier(resource.ref) |
	some resource in _custom_resources(link.namespace)
	not workloads.operated_kinds[resource.ref.kind]
	resource.ref.kind != inventory.bare_kind(link.kind)
	_suggests_name(resource, link.name)
])

# The same for a selection, given its nearest candidate.
selection_doubts(selection, candidates) := [{}] if {
	not selection.vital
} else := [{}] if {
	count(relations.external_members(selection)) > 0
} else := [{"why": "its pods may label themselves at run time"}] if {
	_labels_itself(selection, candidates[0])
} else := array.concat(_open(input.namespace), [_supplier(resource.ref) |
	some resource in _custom_resources(input.namespace)
	_suggests_labels(resource, selection.selector.matchLabels)
])

# The reasons why the set may not hold all of a namespace.
_open(namespace) := [_supplier(installer)] if {
	input.complete
	installer := [index.installers[_cluster][target][0] | some target in [namespace, "*"]][0]
} else := [] if {
	input.complete

	# Every platform runs workloads of its own here.
	namespace != "kube-system"

	# What a controller made has siblings that no manifest shows.
	not input.object.metadata.ownerReferences[0]
	count(index.pods[namespace].members) > 0
	every scope in [namespace, _cluster] {
		not _crowded(scope)
	}
} else := [{}]

_cluster := ""

_crowded(scope) if index.operated[scope].count > count(index.operated[scope].resources)

_custom_resources(namespace) := [resource |
	input.complete
	some scope in [namespace, _cluster]
	some resource in index.operated[scope].resources
]

_supplier(ref) := {"ref": ref, "why": sprintf("%s may supply it", [wording.ref(ref, input.namespace)])}

# Operators name what they make after the resource, its kind or themselves.
_suggests_name(resource, name) if {
	some word in [resource.ref.name, lower(resource.ref.kind), split(resource.ref.apiVersion, ".")[0]]
	contains(concat("", ["-", name, "-"]), concat("", ["-", word, "-"]))
}

_suggests_name(resource, name) if contains(resource.text, concat("", [`ame":"`, name, `"`]))

# The resource carries some of the labels, and contradicts none.
_suggests_labels(resource, labels) if {
	mentioned := {key | some key, _ in labels; contains(resource.text, concat("", [`"`, key, `":`]))}
	carried := {key | some key in mentioned; contains(resource.text, concat("", [`"`, key, `":"`, labels[key], `"`]))}
	count(carried) > 0

	# Every object has a field called "name", whatever its labels.
	count((mentioned - carried) - {"name"}) == 0
}

_suggests_labels(resource, labels) if {
	not workloads.operated_kinds[resource.ref.kind]
	some value in labels
	_suggests_name(resource, value)
}

# Older operators gave other labels than those that lib.workloads knows.
_suggests_labels(resource, labels) if labels[lower(resource.ref.kind)] == resource.ref.name

# A label in the operator's own domain, such as strimzi.io/cluster.
_suggests_labels(resource, labels) if {
	domain := regex.find_n(`[^.]+\.[^.]+/`, resource.ref.apiVersion, 1)[0]
	some key, _ in labels
	contains(key, domain)
}

# Vault, Patroni and their like mark the leader among their pods, for which they need an account.
_labels_itself(selection, candidate) if {
	count(candidate.lacks) > 0
	every key, value in candidate.lacks {
		regex.match(`(?i)active|leader|master|primary|replica|role|standby`, concat("=", [key, value]))
	}
	candidate.ref in inventory.pods_matching(input.namespace, object.remove(selection.selector.matchLabels, candidate.lacks))
	inventory.pod_of(candidate.ref).spec.serviceAccountName
}
