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

findings contains finding if some finding in fields.check(input.object.spec, ["spec"], _shape)

_shape := {
	"at_most_one": ["minAvailable", "maxUnavailable"],
	"fields": {
		"maxUnavailable": {"pointer": true, "min": 0, "format": "percent_to_100"},
		"minAvailable": {"pointer": true, "min": 0, "format": "percent_to_100"},
		"selector": selectors.shape,
		"unhealthyPodEvictionPolicy": {"pointer": true, "enum": ["IfHealthyBudget", "AlwaysAllow"]},
	},
}
