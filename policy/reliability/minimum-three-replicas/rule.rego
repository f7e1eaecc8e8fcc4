# METADATA
# title: Workload has too few replicas
# description: >-
#   With too few replicas, the loss of one pod during a node drain takes the service down. Under an autoscaler, its
#   minimum counts.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Raise `replicas`, or the autoscaler's minimum.
#   kinds: [Workload]
#   needs: [HorizontalPodAutoscaler, keda.sh/ScaledObject, argoproj.io/Rollout]
#   kube_linter: minimum-replicas
#   params: {minReplicas: 3}
#   param_info:
#     minReplicas:
#       doc: The fewest replicas allowed.
package policy.minimum_three_replicas

import data.lib.inventory
import data.lib.scaling

findings contains {"msg": msg, "path": ["spec", "replicas"]} if {
	fewest := scaling.fewest(input.namespace, input.object)
	fewest < input.params.minReplicas
	not _lends_template

	msg := sprintf("the pods may number only %v, but must be at least %v", [fewest, input.params.minReplicas])
}

# The Rollout runs the pods instead.
_lends_template if {
	input.object.spec.replicas == 0
	some rollout in inventory.objects(input.namespace, "argoproj.io/Rollout")
	rollout.spec.workloadRef.name == input.object.metadata.name
	rollout.spec.workloadRef.kind == input.object.kind
}
