# METADATA
# title: Container runs privileged
# description: A privileged container has every capability and device of its node, so whoever breaks into it owns the node.
# custom:
#   severity: warning
#   kinds: [Workload]
#   when: [privileged]
#   remedy: Remove `privileged`, and add only the capabilities that the container needs.
#   kube_linter: privileged
package policy.privileged_container

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	container.spec.securityContext.privileged == true

	msg := sprintf("container %q is privileged", [container.name])
	path := array.concat(container.path, ["securityContext", "privileged"])
}
