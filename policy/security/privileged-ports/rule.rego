# METADATA
# title: Container listens on a privileged port
# description: On many runtimes, a port below 1024 takes root or NET_BIND_SERVICE.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Listen on a port from 1024 up, and map the low one in the Service.
#   kinds: [Workload]
#   when: [containerPort]
#   kube_linter: privileged-ports
package policy.privileged_ports

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	some position, port in container.spec.ports
	port.containerPort < 1024
	port.containerPort > 0

	msg := sprintf("container %q listens on port %v, which is below 1024", [container.name, port.containerPort])
	path := array.concat(container.path, ["ports", position, "containerPort"])
}
