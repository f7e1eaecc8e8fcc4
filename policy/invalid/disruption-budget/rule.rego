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

findings contains finding if some finding in fields.check(input.object.spec, ["spec"], _shape)

_shape := {"fields": {
	"maxUnavailable": {"min": 0, "format": "percent_to_100", "pointer": true},
	"minAvailable": {"min": 0, "format": "percent_to_100", "pointer": true},
	"selector": selectors.shape,
	"unhealthyPodEvictionPolicy": {"enum": ["IfHealthyBudget", "AlwaysAllow"], "pointer": true},
}}
