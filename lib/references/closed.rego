package lib.references

import data.lib.facts
import data.lib.index
import data.lib.inventory
import data.lib.relations
import data.lib.wording

# The reasons why a link's target might exist after all. With none, its absence is an error.
link_doubts(link, candidates, suppliers) := deployer_doubts(link, candidates) if {
	link.relation in deployer_relations
} else := [_supplier(suppliers[0])] if {
	suppliers != []
} else := [{}] if {
	not link.vital
} else := [{}] if {
	# A route may lead to a backend of any kind, but only a Service is sure to be written by hand.
	link.relation == "routes to"
	link.kind != "Service"
} else := _open(link.namespace)

# The same for a selection, given its nearest candidate.
selection_doubts(selection, candidates, suppliers) := [_supplier(suppliers[0])] if {
	suppliers != []
} else := [{}] if {
	not selection.vital
} else := [{}] if {
	count(relations.external_members(selection)) > 0
} else := [{"why": "its pods may label themselves at run time"}] if {
	_labels_itself(selection, candidates[0])
} else := _open(input.namespace)

# Whether a namespace's applications all come from releases and operators, and one of them looks like the supplier.
# The set then says nothing about the target. A Kustomization is no such sign, as it names a folder of manifests.
left_to_suppliers(namespace, suppliers) if {
	suppliers != []
	not _has_workload(namespace)
	some ref in suppliers
	ref.kind != "Kustomization"
}

# The reasons why the set may not hold all of a namespace.
_open(namespace) := [{"why": "something that Flux, Argo CD or another installer applies may supply it"}] if {
	some target in [namespace, "*"]
	count(_installers(target)) > 0
} else := [] if {
	facts.all_seen(namespace)

	# Every platform runs workloads of its own here.
	namespace != "kube-system"

	# What a controller made has siblings that no manifest shows.
	not input.object.metadata.ownerReferences[0]
	_has_workload(namespace)
	every scope in [namespace, _cluster] {
		not _crowded(scope)
	}
} else := [{}]

_has_workload(namespace) if count(index.pods[namespace].members) > 0

_crowded(scope) if index.operated[scope].count > count(index.operated[scope].resources)

_supplier(ref) := {"ref": ref, "why": sprintf("%s may supply it", [wording.ref(ref, input.namespace)])}

# Vault, Patroni and their like mark the leader among their pods, for which they need an account.
_labels_itself(selection, candidate) if {
	count(candidate.lacks) > 0
	every key, value in candidate.lacks {
		regex.match(`(?i)active|leader|master|primary|replica|role|standby`, concat("=", [key, value]))
	}
	candidate.ref in inventory.pods_matching(input.namespace, object.remove(selection.selector.matchLabels, candidate.lacks))
	inventory.pod_of(candidate.ref).spec.serviceAccountName
}
