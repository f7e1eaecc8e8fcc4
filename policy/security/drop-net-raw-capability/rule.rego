# METADATA
# title: Container keeps a forbidden capability
# description: >-
#   NET_RAW lets a container forge packets, and so pose as its neighbours on the node. Only containers that have a
#   `capabilities` block are judged; `pod-security-restricted` demands one.
# custom:
#   severity: warning
#   remedy: Put the capability, or `ALL`, under `capabilities.drop`, and do not add it back.
#   kinds: [Workload]
#   when: [capabilities]
#   kube_linter: verify-container-capabilities
#   params: {forbiddenCapabilities: [NET_RAW], exceptions: []}
#   param_info:
#     forbiddenCapabilities:
#       doc: The capabilities that must be dropped and not added. `all` stands for every one.
#       format: matcher
#     exceptions:
#       doc: The capabilities that may be added although `all` is forbidden.
#       format: matcher
package policy.drop_net_raw_capability

import data.lib.matchers
import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	some position, capability in container.spec.securityContext.capabilities.add
	_may_not_add(capability)

	msg := sprintf("container %q adds the forbidden capability %s", [container.name, capability])
	path := array.concat(container.path, ["securityContext", "capabilities", "add", position])
}

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	dropped := object.get(container.spec.securityContext.capabilities, "drop", [])
	not "ALL" in dropped

	some forbidden in input.params.forbiddenCapabilities
	not _covers(dropped, forbidden)

	msg := sprintf("container %q does not drop %s", [container.name, forbidden])
	path := array.concat(container.path, ["securityContext", "capabilities", "drop"])
}

_all_forbidden if {
	some forbidden in input.params.forbiddenCapabilities
	upper(forbidden) == "ALL"
}

_may_not_add(capability) if {
	_all_forbidden
	every exception in input.params.exceptions {
		not matchers.matches(exception, capability)
	}
}

_may_not_add(capability) if {
	not _all_forbidden
	some forbidden in input.params.forbiddenCapabilities
	_covers([capability], forbidden)
}

_covers(capabilities, _) if {
	some capability in capabilities
	upper(capability) == "ALL"
}

_covers(capabilities, forbidden) if {
	some capability in capabilities
	matchers.matches(forbidden, capability)
}
