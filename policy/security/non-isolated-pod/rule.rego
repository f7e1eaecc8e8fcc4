# METADATA
# title: No NetworkPolicy selects the pod
# description: A pod that no policy selects accepts connections from anywhere in the cluster.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add a NetworkPolicy whose `podSelector` matches the pod, or one that denies by default.
#   kinds: [Workload]
#   needs: [NetworkPolicy]
#   kube_linter: non-isolated-pod
package policy.non_isolated_pod

import data.lib.inventory
import data.lib.workloads

findings contains {"msg": msg, "path": array.concat(workloads.pod.path, ["metadata", "labels"])} if {
	inventory.network_policies_selecting(input.namespace, object.get(workloads.pod.metadata, "labels", {})) == []
	msg := sprintf("no NetworkPolicy in namespace %q selects the pod", [input.namespace])
}
