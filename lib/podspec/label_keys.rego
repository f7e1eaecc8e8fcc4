package lib.podspec

import data.lib.workloads

# The findings for the matchLabelKeys and mismatchLabelKeys of an affinity term or a spread constraint.
label_keys(term) := {fault(term, [list], "needs a labelSelector beside it, if only an empty one") |
	some list in ["matchLabelKeys", "mismatchLabelKeys"]
	count(term.spec[list]) > 0
} if {
	not term.spec.labelSelector
} else := check(term, _label_keys) | {finding |
	some position, key in term.spec.matchLabelKeys
	finding := _conflict(term, ["matchLabelKeys", position], key)
}

_label_keys := {"fields": {
	"matchLabelKeys": {"items": {"format": "qualified_name"}},
	"mismatchLabelKeys": {"items": {"format": "qualified_name"}},
}}

# The server refuses a selector that names such a key twice. In a Pod it has by then added the key itself.
_conflict(term, keys, key) := bad_value(term, keys, "is in mismatchLabelKeys too") if {
	key in term.spec.mismatchLabelKeys
} else := bad_value(term, keys, "is in labelSelector too") if {
	selector_mentions(term, key) > 1
} else := pod_only(bad_value(term, keys, "is in labelSelector too")) if {
	workloads.pod.metadata.labels[key]
	selector_mentions(term, key) == 1
} else := pod_only(bad_value(term, keys, "is repeated")) if {
	workloads.pod.metadata.labels[key]
	key in array.slice(term.spec.matchLabelKeys, 0, keys[1])
}

# How many times a term's labelSelector names a key.
selector_mentions(term, key) := count(labels) + count(expressions) if {
	labels := object.filter(object.get(term.spec.labelSelector, "matchLabels", {}), [key])
	expressions := [found | some found in term.spec.labelSelector.matchExpressions; found.key == key]
}
