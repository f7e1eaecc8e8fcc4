# METADATA
# title: Autoscaler may scale down too far
# description: With too few replicas, the loss of one pod during a node drain takes the service down.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Raise the autoscaler's minimum.
#   kinds: [HorizontalPodAutoscaler]
#   kube_linter: hpa-minimum-replicas
#   params: {minReplicas: 3}
#   param_info:
#     minReplicas:
#       doc: The lowest minimum allowed.
package policy.hpa_minimum_three_replicas

import data.lib.scaling

findings contains {"msg": msg, "path": ["spec", field]} if {
	field := {"HorizontalPodAutoscaler": "minReplicas", "ScaledObject": "minReplicaCount"}[input.object.kind]
	minimum := scaling.minimum(input.object)
	minimum < input.params.minReplicas

	msg := sprintf("the minimum is %v, but must be at least %v", [minimum, input.params.minReplicas])
}
