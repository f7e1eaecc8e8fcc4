# METADATA
# description: |
#   Turns broken references into findings whose severity follows the evidence: a target that lacks
#   the named port or key is an error, and an absent one a warning unless it is vital and the set is closed.
package lib.references

import data.lib.inventory
import data.lib.nearest
import data.lib.relations
import data.lib.wording

# The judged object's links whose target is absent or lacks the part.
broken contains link if {
	some link in relations.links
	not link.optional
	not _holds(link)
	link.name != ""
	not relations.undecidable(link)
	not _is_supplied(link)
}

_is_supplied(link) if {
	relations.supplied(link)
	not _made_without_key(link)
}

_holds(link) if {
	resource := target_of(link)
	not lacks_part(link, resource)
}

target_of(link) := inventory.resolve(relations.target(link))

# The findings for the broken links of these relations.
findings_of(names) := findings_for({link | some link in broken; link.relation in names})

# The findings for some broken links. A target that is named many times is reported at the first.
findings_for(links) := findings if {
	absent := sort([[link.path, link] | some link in links; not target_of(link); not _made_without_key(link)])
	first := object.union_n([{concat("/", [link.kind, link.namespace, link.name]): [link]} |
		some [_, link] in array.reverse(absent)
	])
	findings := union({
		{_absence(link) | some [link] in first},
		{contradiction(link) | some link in links; target_of(link)},
		{_unmade_key(link) | some link in links; not target_of(link); _made_without_key(link)},
	})
}

_absence(link) := object.union(finding(msg, link.path, candidates, doubts), _about(link, true)) if {
	candidates := [candidate | candidate := nearest.to_link(link)]
	suppliers := link_suppliers(link)
	not left_to_suppliers(link.namespace, suppliers)
	not _copied_here(link, candidates)
	not left_to_deployers(link, candidates)

	msg := sprintf("%s %q is not in %s", [inventory.bare_kind(link.kind), link.name, _where([link.namespace])])
	doubts := link_doubts(link, candidates, suppliers)
}

_about(link, absent) := {"reference": {"kind": kind, "namespace": link.namespace, "name": link.name, "absent": absent}} if {
	kind := inventory.bare_kind(link.kind)
}

# The object in the other namespace is mirrored into this one, or its namespace is a variable.
_copied_here(link, [candidate]) if {
	candidate.ref.namespace != link.namespace
	some key, _ in inventory.resolve(candidate.ref).metadata.annotations
	regex.match(`/(reflection-auto-enabled|replicate-to(-matching)?)$|^kubed\.appscode\.com/sync$`, key)
}

_copied_here(link, [candidate]) if {
	candidate.ref.name == link.name
	relations.unexpanded(candidate.ref.namespace)
}

# The findings for the selections of a relation that select nothing.
unselected(relation) := {selection_finding(selection) |
	some selection in relations.selections
	selection.relation == relation
	relations.selects_nothing(selection)
}

selection_finding(selection) := object.union(finding(msg, selection.path, candidates, doubts), {"reference": reference}) if {
	candidates := [candidate | candidate := nearest.to_selection(selection)]
	suppliers := selection_suppliers(selection)
	not left_to_suppliers(concat("", selection.namespaces), suppliers)
	not _at_fault(selection, candidates)

	noun := {"pods": "pod", "services": "Service"}[selection.table]
	msg := sprintf("no %s in %s matches %s", [noun, _where(selection.namespaces), wording.selector(selection.selector)])
	doubts := selection_doubts(selection, candidates, suppliers)
	reference := {
		"kind": {"pods": "Pod", "services": "Service"}[selection.table],
		"namespace": concat(",", selection.namespaces),
		"labels": object.get(selection.selector, "matchLabels", {}),
		"absent": true,
	}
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
	relations.unexpanded(candidate.ref.namespace)
}

# A finding that names its nearest candidate, if any. Any doubt, {"why"?, "ref"?}, makes it a warning.
finding(msg, path, candidates, doubts) := object.union(lowered, {"msg": text, "path": path, "related": related}) if {
	lowered := lowered_by(doubts)
	reasons := array.slice([doubt | some doubt in doubts; doubt.why], 0, 1)
	text := concat("; ", array.concat(
		array.concat([msg], [reason.why | some reason in reasons]),
		[candidate.how | some candidate in candidates],
	))
	related := array.concat(
		[object.union(candidate.ref, {"msg": "the nearest candidate"}) | some candidate in candidates],
		[object.union(reason.ref, {"msg": "may supply the target"}) | some reason in reasons],
	)
}

# What lowers a finding to a warning, if there is any doubt.
lowered_by(doubts) := {"severity": "warning"} if {
	count(doubts) > 0
} else := {}

_where(namespaces) := "any namespace" if {
	input.object.spec.namespaceSelector.any == true
} else := "the set" if {
	namespaces == [""]
} else := concat(" ", ["namespace", concat(" or ", [sprintf("%q", [namespace]) | some namespace in namespaces])])
