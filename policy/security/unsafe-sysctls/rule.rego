# METADATA
# title: Pod sets an unsafe sysctl
# description: >-
#   An unsafe sysctl can affect other pods on the node, and the kubelet refuses the pod unless it was told to allow
#   it.
# custom:
#   severity: warning
#   remedy: Remove the sysctl, or set it on the node.
#   kinds: [Workload]
#   when: [sysctls]
#   kube_linter: unsafe-sysctls
#   params:
#     unsafeSysCtls: [kernel.msg, kernel.sem, kernel.shm, fs.mqueue., net.]
#     skipSafe: true
#   param_info:
#     unsafeSysCtls:
#       doc: Prefixes of the sysctls that may not be set.
#     skipSafe:
#       doc: Pass the sysctls that Kubernetes lists as safe.
package policy.unsafe_sysctls

import data.lib.pod_security
import data.lib.settings
import data.lib.workloads

findings contains {"msg": sprintf("sysctl %q is unsafe", [sysctl.name]), "path": path} if {
	some position, sysctl in workloads.pod.spec.securityContext.sysctls
	name := replace(sysctl.name, "/", ".")
	strings.any_prefix_match(name, input.params.unsafeSysCtls)
	not _skipped(name)

	path := array.concat(workloads.pod.spec_path, ["securityContext", "sysctls", position, "name"])
}

_skipped(name) if {
	input.params.skipSafe
	pod_security.safe_sysctls[name] <= settings.kubernetes_minor
}
