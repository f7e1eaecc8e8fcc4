# METADATA
# title: Container exposes the SSH port
# description: An SSH server is a way into the pod that bypasses the cluster's access control and audit log.
# custom:
#   severity: warning
#   remedy: Remove the port, and use `kubectl exec` or `kubectl debug` for a shell.
#   kinds: [Workload]
#   when: [containerPort]
#   kube_linter: ports
#   params: {port: 22, protocol: TCP}
#   param_info:
#     port:
#       doc: The container port that may not be exposed.
#     protocol:
#       doc: Its protocol.
#       format: matcher
package policy.ssh_port

import data.lib.matchers
import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	some position, port in container.spec.ports
	port.containerPort == input.params.port

	protocol := object.get(port, "protocol", "TCP")
	matchers.matches(input.params.protocol, protocol)

	msg := sprintf("container %q exposes port %v/%s", [container.name, port.containerPort, protocol])
	path := array.concat(container.path, ["ports", position, "containerPort"])
}
