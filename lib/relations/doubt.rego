package lib.relations

import data.lib.inventory
import data.lib.settings

# Whether the set cannot tell if a link holds: it has an unexpanded variable at either end, or names a hidden Secret.
undecidable(link) if unexpanded(link.name)

undecidable(link) if {
	link.namespace != input.namespace
	unexpanded(link.namespace)
}

undecidable(link) if {
	link.kind == "Secret"
	not settings.secrets_visible
}

undecidable(link) if {
	table := {"Service": "services", "Deployment": "pods", "StatefulSet": "pods", "argoproj.io/Rollout": "pods"}[link.kind]
	some name in inventory.table_of(table, link.namespace).unexpanded[""]
	_could_become(name, link.name)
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

# Whether a selection that should find something certainly finds nothing in the set.
selects_nothing(selection) if {
	not selection.optional
	not selects_any(selection)
	count(selection.selector[_]) > 0
	not _selection_undecidable(selection)
	not selection_supplied(selection)
}

_selection_undecidable(selection) if contains(json.marshal(selection.selector), "$")

_selection_undecidable(selection) if {
	count(selection.namespaces) <= 20
	some namespace in selection.namespaces
	namespace != input.namespace
	unexpanded(namespace)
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
	some namespace in selection.namespaces
	table := inventory.table_of(selection.table, namespace)
	some key, value in selection.selector.matchLabels
	some written in table.unexpanded[key]
	_could_become(written, value)
	some id, _ in table.by_label[key][written]
	labels := table.members[id].labels
	every wanted_key, wanted in selection.selector.matchLabels {
		_could_become(labels[wanted_key], wanted)
	}
}

# No name, key or label value may hold these characters, so they belong to ${VAR}, $(VAR) or {{ a template }}.
unexpanded(text) if regex.match(`[${]`, text)

_could_become(written, value) if glob.match(regex.replace(written, `\$(\{[^}]*\}|\([^)]*\)|\w+)`, "*"), null, value)
