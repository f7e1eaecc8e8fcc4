# METADATA
# description: Label selectors, as the API server evaluates them.
package lib.selectors

# Whether a LabelSelector ({matchLabels, matchExpressions}) selects these labels. An empty one selects all.
matches(selector, labels) if {
	wanted := object.get(selector, "matchLabels", {})
	object.filter(labels, wanted) == wanted
	[expression | some expression in selector.matchExpressions; not satisfies(labels, expression)] == []
}

has_labels(labels, wanted) if object.filter(labels, wanted) == wanted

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

# The keys of the labels that a LabelSelector looks at.
keys(selector) := object.keys(object.get(selector, "matchLabels", {})) | {expression.key | some expression in selector.matchExpressions}
