# METADATA
# title: Container takes a port of its node
# description: The port is open on the node's address, and only one such pod fits on each node.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Remove `hostPort`, and expose the pod through a Service.
#   kinds: [Workload]
#   when: [hostPort]
package policy.host_port

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	some position, port in container.spec.ports
	port.hostPort > 0

	msg := sprintf("container %q takes port %v of the node", [container.name, port.hostPort])
	path := array.concat(container.path, ["ports", position, "hostPort"])
}
