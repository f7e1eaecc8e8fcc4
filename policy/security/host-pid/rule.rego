# METADATA
# title: Pod shares the node's process namespace
# description: Its containers can see every process of the node, with its arguments and often its environment.
# custom:
#   severity: warning
#   remedy: Remove `hostPID`.
#   kinds: [Workload]
#   when: [hostPID]
#   kube_linter: host-pid
package policy.host_pid

import data.lib.workloads

findings contains {"msg": "the pod shares the node's process namespace", "path": path} if {
	workloads.pod.spec.hostPID == true
	path := array.concat(workloads.pod.spec_path, ["hostPID"])
}
