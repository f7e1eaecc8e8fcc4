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

findings contains finding if some finding in _budget_faults(object.remove(input.object.spec, ["selector"]))

findings contains finding if some finding in selectors.faults(input.object.spec.selector, ["spec", "selector"])

_budget_faults(budget) := fields.check(budget, ["spec"], {"fields": {
	"maxUnavailable": {"min": 0, "format": "percent_to_100", "pointer": true},
	"minAvailable": {"min": 0, "format": "percent_to_100", "pointer": true},
	"unhealthyPodEvictionPolicy": {"enum": ["IfHealthyBudget", "AlwaysAllow"], "pointer": true},
}})
