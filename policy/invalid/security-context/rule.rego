# METADATA
# title: Security context is invalid
# description: >-
#   User and group ids are from 0 to 2147483647, policies have known values, and a container that is privileged
#   cannot also be barred from gaining privileges.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [add, fsGroup, fsGroupChangePolicy, privileged, procMount, runAsGroup, runAsUser, seLinuxChangePolicy,
#     supplementalGroups, supplementalGroupsPolicy]
#   remedy: Correct the value, or remove one of the two settings that conflict.
package policy.security_context

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some place in podspec.pod_and_containers
	context := versions.kept(podspec.part(place, ["securityContext"]))
	some finding in podspec.check(context, _shape)
}

findings contains podspec.bad_value(container, ["securityContext", "procMount"], "needs hostUsers: false") if {
	some container in workloads.containers
	_lacks_user_namespace(container.spec.securityContext.procMount)
}

findings contains podspec.fault(container, ["securityContext", "allowPrivilegeEscalation"], words) if {
	some container in workloads.containers
	some words in _contradictions(container.spec.securityContext)
}

_contradictions(context) := {sprintf("cannot be false in a container that %s", [_escalates(context)]) |
	context.allowPrivilegeEscalation == false
}

_lacks_user_namespace("Unmasked") if {
	not workloads.pod.spec.hostUsers == false
	versions.has("procMount")
}

# The server looks for this spelling only, and lets SYS_ADMIN pass.
_escalates(context) := "is privileged" if {
	context.privileged == true
} else := "adds CAP_SYS_ADMIN" if {
	"CAP_SYS_ADMIN" in context.capabilities.add
}

_shape := {"fields": {
	"fsGroup": _id,
	"fsGroupChangePolicy": {"pointer": true, "enum": ["Always", "OnRootMismatch"]},
	"procMount": {"pointer": true, "enum": ["Default", "Unmasked"]},
	"runAsGroup": _id,
	"runAsUser": _id,
	"seLinuxChangePolicy": {"pointer": true, "enum": _relabelling},
	"supplementalGroups": {"items": _id},
	"supplementalGroupsPolicy": {"pointer": true, "enum": ["Merge", "Strict"]},
}}

_id := {"min": 0, "max": 2147483647}

default _relabelling := ["Recursive"]

_relabelling := ["Recursive", "MountOption"] if versions.has("MountOption")
