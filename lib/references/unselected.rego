package lib.references

import data.lib.facts
import data.lib.inventory
import data.lib.nearest
import data.lib.relations
import data.lib.wording

# The findings for the selections of a relation that select nothing.
unselected(relation) := {selection_finding(selection) |
	some selection in relations.selections
	selection.relation == relation
	relations.selects_nothing(selection)
}

selection_finding(selection) := object.union(finding(msg, selection.path, candidates, verdict(evidence)), {"reference": reference}) if {
	candidates := [candidate | candidate := nearest.to_selection(selection)]
	not _at_fault(selection, candidates)
	evidence := _selection_evidence(selection, candidates)
	not _is_left_to_releases(selection, evidence)

	noun := {"pods": "pod", "services": "Service"}[selection.table]
	msg := sprintf("no %s in %s matches %s", [noun, _where(selection.namespaces), wording.selector(selection.selector)])
	reference := {
		"kind": {"pods": "Pod", "services": "Service"}[selection.table],
		"namespace": concat(",", selection.namespaces),
		"labels": object.get(selection.selector, "matchLabels", {}),
		"absent": true,
	}
}

_selection_evidence(selection, candidates) := {
	"gaps": _selection_gaps(selection), "doubts": _selection_doubts(selection, candidates),
	"vital": object.get(selection, "vital", false), "candidates": candidates, "beside": [other | other := facts.selected_beside(own)],
} if {
	own := {"kind": input.object.kind, "namespace": input.namespace, "name": object.get(input.object, ["metadata", "name"], "")}
}

_selection_gaps(selection) := gaps_in("") if {
	input.object.spec.namespaceSelector.any == true
} else := [part | some namespace in selection.namespaces; some part in gaps_in(namespace)]

_selection_doubts(selection, candidates) := [supplier_doubt(ref)] if {
	ref := selection_suppliers(selection)[0]
} else := [{}] if {
	not selection.vital
} else := [{}] if {
	count(relations.external_members(selection)) > 0
} else := [doubt] if {
	doubt := _bootstrap_doubts(input.namespace, [value | some value in selection.selector.matchLabels])[0]
} else := [{"why": "its pods may label themselves at run time"}] if {
	_labels_itself(selection, candidates[0])
} else := [{"why": "an operator of the set may start such pods"}] if {
	_has_operators_label(selection)
} else := openings(input.namespace, candidates)

_is_left_to_releases(selection, evidence) if {
	evidence.gaps == []
	left_to_suppliers(concat("", selection.namespaces), selection_suppliers(selection))
}

# The workload asks for these labels too, and its template lacks them: that is the one mistake.
_at_fault(selection, [candidate]) if {
	selection.table == "pods"
	candidate.ref.namespace in selection.namespaces
	labels := inventory.resolve(candidate.ref).spec.selector.matchLabels
	inventory.selects(selection.selector, {"ref": candidate.ref, "labels": labels})
}

_at_fault(_, [candidate]) if {
	candidate.ref.namespace != input.namespace
	facts.any_unfilled([candidate.ref.namespace, input.namespace])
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

# An operator labels the pods that it starts with keys in the domain of its CRDs, such as longhorn.io/component.
_has_operators_label(selection) if {
	some key, _ in selection.selector.matchLabels
	[domain, _] := split(key, "/")
	some name, _ in inventory.objects("", "CustomResourceDefinition")
	endswith(name, concat("", [".", domain]))
}
