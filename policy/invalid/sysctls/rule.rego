# METADATA
# title: Sysctl is malformed, repeated or would change the host
# description: >-
#   A sysctl is set once, under a well-formed name, and not in a namespace that the pod shares with its host.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [sysctls]
#   remedy: Correct or remove the sysctl. Set those of the host's network or IPC namespace on the node.
package policy.sysctls

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if some finding in podspec.check(_sysctls, _shape)

findings contains podspec.bad_value(_sysctls, [position, "name"], words) if {
	versions.has("host sysctl check")
	some switch, pattern in _namespaces
	workloads.pod.spec[switch] == true
	some position, sysctl in _sysctls.spec
	regex.match(pattern, sysctl.name)

	words := sprintf("cannot be set when %s is true", [switch])
}

_sysctls := podspec.part(podspec.pod, ["securityContext", "sysctls"])

_namespaces := {
	"hostIPC": `^kernel[./](sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|^fs(\.mqueue\.|/mqueue/)`,
	"hostNetwork": `^net[./]`,
}

_shape := {"unique": "name", "items": {
	"required": ["name"],
	"fields": {"name": {"max_length": 253, "match": [
		`^[a-z0-9]([-_a-z0-9]*[a-z0-9])?([./][a-z0-9]([-_a-z0-9]*[a-z0-9])?)*$`,
		`must be lower-case words joined by "." or "/", such as "net.core.somaxconn"`,
	]}},
}}
