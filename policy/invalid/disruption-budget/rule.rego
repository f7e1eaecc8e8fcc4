# METADATA
# title: PodDisruptionBudget is invalid
# description: >-
#   A budget is either minAvailable or maxUnavailable, as a number of pods or a percentage, over a well-formed
#   selector.
# custom:
#   severity: error
#   kinds: [PodDisruptionBudget]
#   remedy: Keep one of the two bounds, and set a value that the field allows.
package policy.disruption_budget

import data.lib.fields
import data.lib.selectors

findings contains fields.fault(["spec", "maxUnavailable"], "must not be set together with minAvailable") if {
	input.object.spec.minAvailable
	input.object.spec.maxUnavailable
}

findings contains finding if {
	some key, value in input.object.spec
	shape := _shapes[key]

	# The usual values need no closer look.
	not value in object.get(shape, "enum", {0, 1, 2})
	some finding in fields.check(value, ["spec", key], shape)
}

findings contains finding if {
	some finding in fields.labels(input.object.spec.selector.matchLabels, ["spec", "selector", "matchLabels"])
}

findings contains finding if {
	expressions := input.object.spec.selector.matchExpressions
	some finding in fields.check(expressions, ["spec", "selector", "matchExpressions"], selectors.expressions_shape)
}

_shapes := {
	"maxUnavailable": {"min": 0, "format": "percent_to_100"},
	"minAvailable": {"min": 0, "format": "percent_to_100"},
	"unhealthyPodEvictionPolicy": {"enum": ["IfHealthyBudget", "AlwaysAllow"]},
}
