# METADATA
# title: Container can write to the node's files
# description: A writable host path lets a container leave files on the node, or change what the node runs.
# custom:
#   severity: warning
#   enabled: false
#   remedy: >-
#     Set `readOnly: true` on the mount.
#   kinds: [Workload]
#   when: [hostPath]
#   kube_linter: writable-host-mount
package policy.writable_host_mount

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some volume in workloads.pod.spec.volumes
	host_path := volume.hostPath.path

	some container in workloads.containers
	some position, mount in container.spec.volumeMounts
	mount.name == volume.name
	not mount.readOnly == true

	msg := sprintf("container %q can write to %q on the node", [container.name, host_path])
	path := array.concat(container.path, ["volumeMounts", position, "readOnly"])
}
