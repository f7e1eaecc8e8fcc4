# METADATA
# title: Disruption budget does not say whether unhealthy pods may be evicted
# description: >-
#   By default, pods that are crashing cannot be evicted while the budget is unmet, so they block a node drain.
# custom:
#   severity: warning
#   remedy: >-
#     Set `unhealthyPodEvictionPolicy: AlwaysAllow`, or `IfHealthyBudget` to keep the default on purpose.
#   kinds: [PodDisruptionBudget]
#   kube_linter: pdb-unhealthy-pod-eviction-policy
package policy.pdb_unhealthy_pod_eviction_policy

import data.lib.versions

findings contains {
	"msg": "unhealthyPodEvictionPolicy is not set, so crashing pods can block a node drain",
	"path": ["spec", "unhealthyPodEvictionPolicy"],
} if {
	not input.object.spec.unhealthyPodEvictionPolicy

	# Older clusters drop the field.
	versions.has("unhealthyPodEvictionPolicy")
}
