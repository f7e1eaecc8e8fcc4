# METADATA
# title: Container sees an unmasked /proc
# description: The paths that the runtime normally hides reveal, and can change, the node's kernel state.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Remove `procMount`.
#   kinds: [Workload]
#   when: [procMount]
#   kube_linter: unsafe-proc-mount
package policy.unsafe_proc_mount

import data.lib.workloads

findings contains {"msg": sprintf("container %q mounts /proc unmasked", [container.name]), "path": path} if {
	some container in workloads.containers
	container.spec.securityContext.procMount == "Unmasked"

	path := array.concat(container.path, ["securityContext", "procMount"])
}
