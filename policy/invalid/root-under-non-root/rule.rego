# METADATA
# title: Container runs as user 0 under runAsNonRoot
# description: >-
#   The server accepts the pod, but the kubelet never starts a container whose `runAsUser` is 0 while `runAsNonRoot`
#   is true. A container inherits both from the pod.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [runAsNonRoot]
#   remedy: >-
#     Run it as another user, or set `runAsNonRoot: false` on the container.
package policy.root_under_non_root

import data.lib.workloads

findings contains {"msg": msg, "path": array.concat(path, ["securityContext", field])} if {
	# Windows has no numbers for users.
	not workloads.pod.spec.os.name == "windows"
	not workloads.pod.spec.nodeSelector["kubernetes.io/os"] == "windows"

	some container in workloads.containers
	own := object.get(container.spec, "securityContext", {})
	effective := object.union(object.get(workloads.pod.spec, "securityContext", {}), own)
	effective.runAsNonRoot == true
	effective.runAsUser == 0

	[path, field] := _place(container, own)
	msg := sprintf("container %q would run as user 0, which runAsNonRoot forbids, so it never starts", [container.name])
}

_place(container, own) := [container.path, "runAsUser"] if {
	own.runAsUser == 0
} else := [container.path, "runAsNonRoot"] if {
	own.runAsNonRoot
} else := [workloads.pod.spec_path, "runAsUser"]
