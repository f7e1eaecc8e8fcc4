# METADATA
# title: Pod has no node affinity
# description: The pod can land on any node, including one of the wrong architecture or pool.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add `affinity.nodeAffinity`.
#   kinds: [Workload]
#   kube_linter: no-node-affinity
package policy.no_node_affinity

import data.lib.workloads

findings contains {"msg": "the pod has no node affinity", "path": path} if {
	path := array.concat(workloads.pod.spec_path, ["affinity", "nodeAffinity"])
	not workloads.pod.spec.affinity.nodeAffinity
}
