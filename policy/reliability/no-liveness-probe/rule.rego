# METADATA
# title: Container has no liveness probe
# description: A process that hangs is never restarted.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add a `livenessProbe` that fails only when a restart would help.
#   kinds: [Workload]
#   kube_linter: liveness-probe
package policy.no_liveness_probe

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	container.list == "containers"
	not container.spec.livenessProbe

	msg := sprintf("container %q has no liveness probe", [container.name])
	path := array.concat(container.path, ["livenessProbe"])
}
