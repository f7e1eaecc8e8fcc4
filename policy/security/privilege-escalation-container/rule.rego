# METADATA
# title: Container may gain privileges
# description: >-
#   A process can gain more rights than its parent, through a setuid program for instance. `privileged` and
#   SYS_ADMIN always allow that.
# custom:
#   severity: warning
#   remedy: >-
#     Set `allowPrivilegeEscalation: false`, and use neither `privileged` nor SYS_ADMIN.
#   kinds: [Workload]
#   when: [allowPrivilegeEscalation, privileged, add]
#   kube_linter: privilege-escalation-container
package policy.privilege_escalation_container

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	[cause, field] := _cause(container.spec.securityContext)

	msg := sprintf("container %q allows privilege escalation through %s", [container.name, cause])
	path := array.concat(container.path, field)
}

_cause(context) := ["allowPrivilegeEscalation", ["securityContext", "allowPrivilegeEscalation"]] if {
	context.allowPrivilegeEscalation == true
} else := ["privileged", ["securityContext", "privileged"]] if {
	context.privileged == true
} else := ["SYS_ADMIN", ["securityContext", "capabilities", "add"]] if {
	"SYS_ADMIN" in context.capabilities.add
} else := []
