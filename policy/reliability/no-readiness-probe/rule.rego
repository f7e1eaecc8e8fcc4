# METADATA
# title: Container has no readiness probe
# description: The pod gets traffic, and a rollout moves on, before the program can serve.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add a `readinessProbe` that passes once the container can serve.
#   kinds: [Workload]
#   kube_linter: readiness-probe
package policy.no_readiness_probe

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	container.list == "containers"
	not container.spec.readinessProbe

	msg := sprintf("container %q has no readiness probe", [container.name])
	path := array.concat(container.path, ["readinessProbe"])
}
