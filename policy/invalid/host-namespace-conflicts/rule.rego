# METADATA
# title: Host namespace settings conflict
# description: >-
#   A pod in its own user namespace cannot join the host's other namespaces or use block devices, and a pod in
#   the host's PID namespace has none of its own to share.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [hostUsers, shareProcessNamespace]
#   remedy: Remove one of the two settings.
package policy.host_namespace_conflicts

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains podspec.fault(podspec.pod, ["shareProcessNamespace"], "cannot be true when hostPID is true") if {
	workloads.pod.spec.shareProcessNamespace == true
	workloads.pod.spec.hostPID == true
}

findings contains podspec.fault(podspec.pod, [field], "cannot be true when hostUsers is false") if {
	_has_own_users
	some field in ["hostNetwork", "hostPID", "hostIPC"]
	workloads.pod.spec[field] == true
}

findings contains podspec.fault(container, ["volumeDevices"], "cannot be used when hostUsers is false") if {
	_has_own_users
	versions.has("user namespace device check")
	some container in workloads.containers
	container.spec.volumeDevices[0]
}

_has_own_users if {
	workloads.pod.spec.hostUsers == false
	versions.has("hostUsers")
}
