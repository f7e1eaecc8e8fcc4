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

findings contains object.union(object.remove(fault, ["field"]), {"msg": msg, "path": path}) if {
	some container in workloads.containers
	some fault in _faults(_pod_context, object.get(container.spec, "securityContext", {}))

	msg := sprintf("container %q %s", [container.name, fault.msg])
	path := _path(container, fault.field)
}

default _pod_context := {}

_pod_context := object.filter(workloads.pod.spec.securityContext, ["runAsUser", "runAsGroup", "runAsNonRoot"])

_faults(inherited, own) := [fault | fault := _fault(object.union(inherited, own))]

_fault(context) := {"msg": "runs as user 0, which is root", "field": "runAsUser"} if {
	context.runAsUser == 0
} else := {"msg": "may run as root", "field": "runAsNonRoot"} if {
	not context.runAsUser
	not context.runAsNonRoot == true
} else := {
	"msg": "runs in group 0, which is root's",
	"field": "runAsGroup",
	"remedy": "Set `runAsGroup` above 0.",
} if {
	context.runAsGroup == 0
}

# Where the value in force is written, or else where it would go.
_path(container, field) := array.concat(workloads.pod.spec_path, ["securityContext", field]) if {
	field in object.keys(_pod_context)
	not field in object.keys(object.get(container.spec, "securityContext", {}))
} else := array.concat(container.path, ["securityContext", field])
