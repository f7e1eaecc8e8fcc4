# METADATA
# title: Container may run as root
# description: A process that escapes a container as root is root on the node.
# custom:
#   severity: warning
#   remedy: >-
#     Set `runAsNonRoot: true`, or a `runAsUser` above 0, in the pod's or the container's `securityContext`.
#   kinds: [Workload]
#   kube_linter: run-as-non-root
package policy.run_as_non_root

import data.lib.workloads

findings contains object.union(fault, {"msg": sprintf("container %q %s", [container.name, fault.msg])}) if {
	some container in workloads.containers
	context := object.union(_pod_context, object.get(container.spec, "securityContext", {}))
	fault := _fault(container, context)
}

default _pod_context := {}

_pod_context := object.filter(workloads.pod.spec.securityContext, ["runAsUser", "runAsGroup", "runAsNonRoot"])

_fault(container, context) := {"msg": "runs as user 0, which is root", "path": _path(container, "runAsUser")} if {
	context.runAsUser == 0
} else := {"msg": "may run as root", "path": _path(container, "runAsNonRoot")} if {
	not context.runAsUser
	not context.runAsNonRoot == true
} else := {
	"msg": "runs in group 0, which is root's",
	"path": _path(container, "runAsGroup"),
	"remedy": "Set `runAsGroup` above 0.",
} if {
	context.runAsGroup == 0
}

# Where the value in force is written, or else where it would go.
_path(container, field) := array.concat(workloads.pod.spec_path, ["securityContext", field]) if {
	field in object.keys(_pod_context)
	not field in object.keys(object.get(container.spec, "securityContext", {}))
} else := array.concat(container.path, ["securityContext", field])
