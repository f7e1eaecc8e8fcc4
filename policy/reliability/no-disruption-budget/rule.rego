# METADATA
# title: Replicated workload has no disruption budget
# description: Without a PodDisruptionBudget, node drains can evict all its pods at once.
# custom:
#   severity: warning
#   enabled: false
#   remedy: >-
#     Add a PodDisruptionBudget that selects the pods, with `maxUnavailable: 1`.
#   kinds: [Workload]
#   needs: [Workload, PodDisruptionBudget, HorizontalPodAutoscaler, keda.sh/ScaledObject]
package policy.no_disruption_budget

import data.lib.inventory
import data.lib.scaling
import data.lib.workloads

findings contains {"msg": msg, "path": ["spec", "replicas"]} if {
	fewest := scaling.fewest(input.namespace, input.object)
	fewest > 1

	inventory.disruption_budgets_selecting(input.namespace, object.get(_pod.metadata, "labels", {})) == []

	msg := sprintf("no PodDisruptionBudget selects the %v replicas", [fewest])
}

_pod := workloads.pod if {
	not input.object.spec.workloadRef
} else := inventory.pod_of(inventory.find(input.namespace, input.object.kind, input.object.metadata.name))
