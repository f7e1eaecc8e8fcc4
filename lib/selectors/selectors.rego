# METADATA
# description: Label selectors, as the API server evaluates them.
package lib.selectors

# Whether a LabelSelector ({matchLabels, matchExpressions}) selects these labels. An empty one selects all.
matches(selector, labels) if {
	has_labels(labels, object.get(selector, "matchLabels", {}))
	every expression in object.get(selector, "matchExpressions", []) {
		satisfies(labels, expression)
	}
}

has_labels(labels, wanted) if {
	every key, value in wanted {
		labels[key] == value
	}
}

satisfies(labels, expression) if {
	expression.operator == "In"
	labels[expression.key] in expression.values
}

satisfies(labels, expression) if {
	expression.operator == "NotIn"
	not object.get(labels, expression.key, null) in expression.values
}

satisfies(labels, expression) if {
	expression.operator == "Exists"
	expression.key in object.keys(labels)
}

satisfies(labels, expression) if {
	expression.operator == "DoesNotExist"
	not expression.key in object.keys(labels)
}
