# METADATA
# title: Disruption budget allows no eviction
# description: >-
#   With `maxUnavailable: 0`, draining a node that runs one of the pods never ends.
# custom:
#   severity: warning
#   remedy: Set `maxUnavailable` to 1 or more.
#   kinds: [PodDisruptionBudget]
#   when: [maxUnavailable]
#   kube_linter: pdb-max-unavailable
package policy.pdb_max_unavailable

findings contains {"msg": msg, "path": ["spec", "maxUnavailable"]} if {
	input.object.spec.maxUnavailable in {0, "0%"}
	msg := sprintf("maxUnavailable is %v, so no pod can ever be evicted", [input.object.spec.maxUnavailable])
}
