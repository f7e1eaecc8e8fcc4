# METADATA
# title: Security context is invalid
# description: >-
#   User and group ids are from 0 to 2147483647, policies have known values, and a container that is privileged
#   cannot also be barred from gaining privileges.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [securityContext]
#   remedy: Correct the value, or remove one of the two settings that conflict.
package policy.security_context

import data.lib.podspec
import data.lib.workloads

findings contains podspec.bad_value(context, [field], _id_range) if {
	some context in podspec.security_contexts
	some field, id in object.filter(context.spec, {"runAsUser", "runAsGroup", "fsGroup"})
	_is_out_of_range(id)
}

findings contains podspec.bad_value(podspec.pod, ["securityContext", "supplementalGroups", position], _id_range) if {
	some position, id in workloads.pod.spec.securityContext.supplementalGroups
	_is_out_of_range(id)
}

findings contains finding if {
	some context in podspec.security_contexts
	object.filter(context.spec, _policies.fields) != {}
	some finding in podspec.check(podspec.kept(context), _policies)
}

findings contains podspec.bad_value(context, ["procMount"], "needs hostUsers: false on the pod") if {
	some context in podspec.security_contexts
	context.spec.procMount == "Unmasked"
	not workloads.pod.spec.hostUsers == false
	podspec.supports("procMount")
}

findings contains podspec.fault(context, ["allowPrivilegeEscalation"], words) if {
	some context in podspec.security_contexts
	context.spec.allowPrivilegeEscalation == false
	words := sprintf("cannot be false in a container that %s", [_escalates(context.spec)])
}

_id_range := "must be between 0 and 2147483647"

_is_out_of_range(id) if id < 0

_is_out_of_range(id) if {
	id > 2147483647
	is_number(id)
}

# The server looks for this spelling only, and lets SYS_ADMIN pass.
_escalates(context) := "is privileged" if {
	context.privileged == true
} else := "adds CAP_SYS_ADMIN" if {
	"CAP_SYS_ADMIN" in context.capabilities.add
}

_policies := {"fields": {
	"fsGroupChangePolicy": {"enum": ["Always", "OnRootMismatch"], "pointer": true},
	"procMount": {"enum": ["Default", "Unmasked"], "pointer": true},
	"seLinuxChangePolicy": {"enum": _relabelling, "pointer": true},
	"supplementalGroupsPolicy": {"enum": ["Merge", "Strict"], "pointer": true},
}}

_relabelling := ["Recursive", "MountOption"] if {
	podspec.supports("MountOption")
} else := ["Recursive"]
