# METADATA
# title: Disruption budget needs every pod
# description: >-
#   When `minAvailable` leaves no pod to spare, draining a node that runs one of them never ends. Under an
#   autoscaler, its minimum counts as the number of pods.
# custom:
#   severity: warning
#   remedy: >-
#     Lower `minAvailable`, run more replicas, or use `maxUnavailable: 1`.
#   kinds: [PodDisruptionBudget]
#   needs: [Workload, HorizontalPodAutoscaler, keda.sh/ScaledObject]
#   when: [minAvailable]
#   kube_linter: pdb-min-available
package policy.pdb_min_available

import data.lib.inventory
import data.lib.scaling

findings contains {"msg": "minAvailable is 100%, so no pod can ever be evicted", "path": ["spec", "minAvailable"]} if {
	input.object.spec.minAvailable == "100%"
}

findings contains {
	"msg": "the budget has no selector, so minAvailable protects no pod",
	"path": ["spec", "selector"],
	"remedy": "Add a `selector` with the labels of the pods.",
} if {
	input.object.spec.minAvailable != "100%"
	not input.object.spec.selector
}

findings contains {"msg": msg, "path": ["spec", "minAvailable"], "related": sort(selected)} if {
	wanted := input.object.spec.minAvailable
	wanted != "100%"

	# The budget is shared by all that it selects. A DaemonSet or an operator makes the total unknown.
	selected := inventory.pods_selected(input.namespace, input.object.spec.selector)
	counts := [_pods(inventory.resolve(ref)) | some ref in selected]
	count(counts) == count(selected)

	total := sum(counts)
	total > 0
	_needed(wanted, total) >= total

	msg := sprintf("minAvailable is %v and the pods may number only %v, so none can be evicted", [wanted, total])
}

_pods(resource) := 1 if {
	resource.kind == "Pod"
} else := scaling.fewest(input.namespace, resource)

_needed(wanted, _) := wanted if is_number(wanted)

_needed(wanted, total) := ceil((to_number(trim_suffix(wanted, "%")) * total) / 100) if endswith(wanted, "%")
