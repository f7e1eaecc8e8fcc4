# METADATA
# title: Container mounts a forbidden host path
# description: Some paths of the node give a container control over it, or over the other pods on it.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Remove the hostPath volume, or narrow it to the folder that the container needs.
#   kinds: [Workload]
#   when: [hostPath]
#   kube_linter: host-mounts
#   params: {dirs: []}
#   param_info:
#     dirs:
#       doc: The host paths that may not be mounted.
#       format: regex
#   example_params: {dirs: [^/etc$]}
#   checks:
#     docker-sock:
#       title: Container mounts the Docker socket
#       description: Whoever can reach the Docker socket can start a privileged container on the node.
#       remedy: Remove the mount. To build images, use a builder that needs no daemon.
#       params: {dirs: [docker.sock$]}
#     sensitive-host-mounts:
#       title: Container mounts a system folder of the node
#       params: {dirs: [^/$, ^/boot$, ^/dev$, ^/etc$, ^/lib$, ^/proc$, ^/sys$, ^/usr$]}
package policy.host_mounts

import data.lib.matchers
import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some volume in workloads.pod.spec.volumes
	host_path := volume.hostPath.path
	_forbidden(host_path)

	some container in workloads.containers
	some position, mount in container.spec.volumeMounts
	mount.name == volume.name

	msg := sprintf("container %q mounts %q from the node", [container.name, host_path])
	path := array.concat(container.path, ["volumeMounts", position])
}

_forbidden(host_path) if {
	some spelling in {host_path, regex.replace(host_path, `(.)/+$`, "$1")}
	matchers.any_regex(input.params.dirs, spelling)
}
