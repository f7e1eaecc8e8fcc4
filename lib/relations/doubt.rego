package lib.relations

import data.lib.facts
import data.lib.index
import data.lib.inventory
import data.lib.products
import data.lib.settings

# Whether the set cannot tell if a link holds: either end is only filled in at deployment, it names a hidden Secret,
# or something makes objects whose names cannot be read.
undecidable(link) if facts.unfilled(link.name)

undecidable(link) if {
	link.namespace != input.namespace
	facts.unfilled(link.namespace)
}

undecidable(link) if {
	link.kind == "Secret"
	not settings.secrets_visible
}

undecidable(link) if {
	index.produced[link.namespace][link.kind][products.any_name]
	not target(link)
}

undecidable(link) if {
	count(facts.unfilled_texts) > 0
	not target(link)
	some namespace in _namespaces_like(link.namespace)
	some name in ({link.name} | _unfilled_names(namespace, link.kind))
	facts.may_become(name, link.name)
	[namespace, name] != [link.namespace, link.name]
	name in names_in(namespace, link.kind)
}

# An AWS load balancer takes such a backend from the annotation of that name.
undecidable(link) if {
	link.part.value == "use-annotation"
	input.object.metadata.annotations[concat("", ["alb.ingress.kubernetes.io/actions.", link.name])]
}

# A Rollout writes that annotation itself.
undecidable(link) if {
	link.part.value == "use-annotation"
	count(inventory.objects(input.namespace, "argoproj.io/Rollout")) > 0
}

_namespaces_like(wanted) := {wanted} | {namespace |
	wanted != ""
	some namespace in (inventory.namespaces & object.keys(facts.unfilled_texts))
	facts.may_become(namespace, wanted)
}

_unfilled_names(namespace, kind) := names_in(namespace, kind) & object.keys(facts.unfilled_texts)

# Whether a selection that should find something certainly finds nothing in the set.
selects_nothing(selection) if {
	not selection.optional
	not selects_any(selection)
	count(selection.selector[_]) > 0
	not _selection_undecidable(selection)
	not selection_supplied(selection)
}

_selection_undecidable(selection) if {
	some key, value in selection.selector.matchLabels
	facts.any_unfilled([key, value])
}

_selection_undecidable(selection) if {
	some expression in selection.selector.matchExpressions
	facts.any_unfilled(array.concat([expression.key], object.get(expression, "values", [])))
}

_selection_undecidable(selection) if {
	count(selection.namespaces) <= 20
	some namespace in selection.namespaces
	namespace != input.namespace
	facts.unfilled(namespace)
}

# A service mesh adds these labels as a pod is created.
_selection_undecidable(selection) if {
	some key, _ in selection.selector.matchLabels
	regex.match(`^((service|security)\.istio\.io|linkerd\.io)/`, key)
}

# The server refuses such a selector, which is another finding.
_selection_undecidable(selection) if {
	some expression in selection.selector.matchExpressions
	has_values := count(object.get(expression, "values", [])) > 0
	not {"In": true, "NotIn": true, "Exists": false, "DoesNotExist": false}[expression.operator] == has_values
}

_selection_undecidable(selection) if {
	count(facts.unfilled_texts) > 0
	some namespace in selection.namespaces
	table := inventory.table_of(selection.table, namespace)
	some key, value in selection.selector.matchLabels
	some written in _unfilled_values(selection.table, namespace, key)
	facts.may_become(written, value)
	some id, _ in table.by_label[key][written]
	labels := table.members[id].labels
	every wanted_key, wanted in selection.selector.matchLabels {
		facts.may_become(labels[wanted_key], wanted)
	}
}

_unfilled_values(table, namespace, key) := object.keys(inventory.table_of(table, namespace).by_label[key]) & unfilled if {
	unfilled := object.keys(facts.unfilled_texts)
}
