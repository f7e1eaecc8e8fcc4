package lib.inventory

import data.lib.index
import data.lib.selectors
import data.lib.workloads

# A namespace's table of "pods" or "services".
table_of("pods", namespace) := index.pods[namespace]

table_of("services", namespace) := index.services[namespace]

# The refs of the objects whose pods have all these labels: workloads, and custom resources whose operator is known.
pods_matching(namespace, labels) := selected("pods", namespace, {"matchLabels": labels})

# The same for a LabelSelector. An empty one selects every pod.
pods_selected(namespace, selector) := selected("pods", namespace, selector)

# The refs of the "pods" or "services" that a LabelSelector selects.
selected(table, namespace, selector) := {member.ref |
	some id, _ in candidates(table, namespace, selector)
	member := table_of(table, namespace).members[id]
	selects(selector, member)
}

# Whether it selects any. This stops at the first, so it is quick however many there are.
selects_any(table, namespace, selector) if {
	some id, _ in candidates(table, namespace, selector)
	selects(selector, table_of(table, namespace).members[id])
}

# The pod of a workload, in the form of workloads.pod_of. For a Rollout that borrows its
# template this is the pod of the workload it names, and the paths lead into that object.
pod_of(ref) := pod_of_lender if {
	source := resolve(ref).spec.workloadRef
	pod_of_lender := workloads.pod_of(get(ref.namespace, source.kind, source.name))
} else := workloads.pod_of(resolve(ref))

# Whether a LabelSelector selects a member of a table, counting the labels that controllers add.
selects(selector, member) if {
	every key, value in object.get(selector, "matchLabels", {}) {
		has_label(member, key, value)
	}
	every expression in object.get(selector, "matchExpressions", []) {
		_satisfies(member, expression)
	}
}

has_label(member, key, value) if member.labels[key] == value

has_label(member, key, value) if {
	workloads.runtime_labels[key]
	some controller in _controllers(member)
	workloads.adds_label(controller, key, value)
}

# An operator's pods also get the labels of the workload that it makes for them.
_controllers(member) := {member.ref, object.get(member, "controller", member.ref)}

_satisfies(member, expression) if selectors.satisfies(member.labels, expression)

_satisfies(member, expression) if {
	expression.operator == "In"
	some value in expression.values
	has_label(member, expression.key, value)
}

_satisfies(member, expression) if {
	expression.operator == "Exists"
	some controller in _controllers(member)
	controller.kind in workloads.runtime_labels[expression.key].kinds
}

# An object whose keys are the ids of the members that a selector might select: those with its rarest label.
candidates(table, namespace, selector) := object.get(by_label, [rarest[1], rarest[2]], {}) if {
	by_label := table_of(table, namespace).by_label
	rarest := min([[count(object.get(by_label, [key, value], {})), key, value] |
		some key, value in selector.matchLabels
		not workloads.runtime_labels[key]
	])
} else := ids if {
	by_label := table_of(table, namespace).by_label
	[key, value] := min([[key, value] |
		some key, value in selector.matchLabels
		startswith(workloads.runtime_labels[key].value, "NAME")
	])
	ids := object.union_n([object.get(by_label, path, {}) |
		some path in [[key, value], ["", value], ["", regex.replace(value, `-\d+$`, "")]]
	])
} else := ids if {
	by_label := table_of(table, namespace).by_label
	[_, key, values] := min([[size, expression.key, expression.values] |
		some expression in selector.matchExpressions
		expression.operator == "In"
		not workloads.runtime_labels[expression.key]
		size := sum([count(by_label[expression.key][value]) | some value in expression.values])
	])
	ids := object.union_n([by_label[key][value] | some value in values])
} else := table_of(table, namespace).members

# Whether a LabelSelector selects a namespace, or may because the set does not show the namespace's labels.
may_select_namespace(selector, namespace) if {
	labels := {key: value | some key, value in get("", "Namespace", namespace).metadata.labels}
	selectors.matches(selector, object.union(labels, {"kubernetes.io/metadata.name": namespace}))
}

may_select_namespace(selector, namespace) if {
	not find("", "Namespace", namespace)
	count(selectors.keys(selector) - {"kubernetes.io/metadata.name"}) > 0
}
