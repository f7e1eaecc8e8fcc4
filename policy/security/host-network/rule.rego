# METADATA
# title: Pod shares the node's network
# description: >-
#   Its containers can watch the node's traffic and reach its loopback services, and NetworkPolicies do not hold
#   them.
# custom:
#   severity: warning
#   remedy: Remove `hostNetwork`, and expose the pod through a Service.
#   kinds: [Workload]
#   when: [hostNetwork]
#   kube_linter: host-network
package policy.host_network

import data.lib.workloads

findings contains {"msg": "the pod shares the node's network", "path": path} if {
	workloads.pod.spec.hostNetwork == true
	path := array.concat(workloads.pod.spec_path, ["hostNetwork"])
}
