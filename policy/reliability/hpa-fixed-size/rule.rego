# METADATA
# title: Autoscaler has no room to scale
# description: With its minimum equal to its maximum, it holds the workload at one size whatever the load.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Raise `maxReplicas`, or remove the autoscaler and set `replicas`.
#   kinds: [HorizontalPodAutoscaler]
package policy.hpa_fixed_size

import data.lib.scaling

findings contains {"msg": msg, "path": ["spec", "maxReplicas"]} if {
	input.object.spec.maxReplicas == scaling.minimum(input.object)
	msg := sprintf("the minimum and the maximum are both %v", [input.object.spec.maxReplicas])
}
