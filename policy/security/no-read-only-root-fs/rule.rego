# METADATA
# title: Container can write to its root file system
# description: An intruder can replace the programs of a container whose file system is writable.
# custom:
#   severity: warning
#   remedy: >-
#     Set `securityContext.readOnlyRootFilesystem: true`, and mount an emptyDir where the program writes.
#   kinds: [Workload]
#   kube_linter: read-only-root-fs
package policy.no_read_only_root_fs

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	# The API server refuses the field on Windows.
	not workloads.pod.spec.os.name == "windows"

	some container in workloads.containers
	not container.spec.securityContext.readOnlyRootFilesystem == true

	msg := sprintf("container %q has a writable root file system", [container.name])
	path := array.concat(container.path, ["securityContext", "readOnlyRootFilesystem"])
}
