# METADATA
# description: Writes objects, selectors and lists as messages show them.
package lib.wording

# A LabelSelector as kubectl takes it: "app=cart,tier in (a,b)".
selector(label_selector) := concat(",", array.concat(
	sort([sprintf("%s=%v", [key, value]) | some key, value in label_selector.matchLabels]),
	[expression(item) | some item in label_selector.matchExpressions],
))

expression(item) := item.key if {
	item.operator == "Exists"
} else := concat("", ["!", item.key]) if {
	item.operator == "DoesNotExist"
} else := sprintf("%s %s (%s)", [item.key, lower(item.operator), concat(",", item.values)])

# `Service "cart"`, with its namespace when that is not the reader's.
ref(named, namespace) := sprintf("%s %q", [named.kind, named.name]) if {
	some unsaid in ["", namespace]
	named.namespace == unsaid
} else := sprintf("%s %q in namespace %q", [named.kind, named.name, named.namespace])

# The first few of a list of strings.
list(items) := "none" if {
	count(items) == 0
} else := concat(", ", items) if {
	count(items) <= 8
} else := sprintf("%s and %d more", [concat(", ", array.slice(items, 0, 7)), count(items) - 7])

# A text in quotes, or a number as it is.
literal(value) := sprintf("%q", [value]) if {
	is_string(value)
} else := sprintf("%v", [value])
