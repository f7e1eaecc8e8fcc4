# METADATA
# title: Pod shares the node's IPC namespace
# description: Its containers can read and write the shared memory of the node's processes.
# custom:
#   severity: warning
#   remedy: Remove `hostIPC`.
#   kinds: [Workload]
#   when: [hostIPC]
#   kube_linter: host-ipc
package policy.host_ipc

import data.lib.workloads

findings contains {"msg": "the pod shares the node's IPC namespace", "path": path} if {
	workloads.pod.spec.hostIPC == true
	path := array.concat(workloads.pod.spec_path, ["hostIPC"])
}
