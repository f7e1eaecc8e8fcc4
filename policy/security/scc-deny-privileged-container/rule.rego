# METADATA
# title: SecurityContextConstraints allow privileged containers
# description: Everyone who may use these OpenShift constraints can take over a node.
# custom:
#   severity: warning
#   enabled: false
#   remedy: >-
#     Set `allowPrivilegedContainer: false`.
#   kinds: [security.openshift.io/SecurityContextConstraints]
#   kube_linter: scc-deny-privileged-container
#   params: {allowPrivilegedContainer: true}
#   param_info:
#     allowPrivilegedContainer:
#       doc: The value that is reported.
package policy.scc_deny_privileged_container

findings contains {"msg": sprintf("allowPrivilegedContainer is %v", [allowed]), "path": ["allowPrivilegedContainer"]} if {
	input.object.kind == "SecurityContextConstraints"
	allowed := object.get(input.object, "allowPrivilegedContainer", false)
	allowed == input.params.allowPrivilegedContainer
}
