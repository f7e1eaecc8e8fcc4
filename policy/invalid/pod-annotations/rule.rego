# METADATA
# title: Annotation that the server reads on a pod is invalid
# description: >-
#   The server checks the old AppArmor and seccomp annotations, which must agree with the fields that replace
#   them, and a pod's deletion cost.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [annotations]
#   remedy: Correct the annotation. For AppArmor and seccomp, remove it and use the `securityContext` field.
package policy.pod_annotations

import data.lib.fields
import data.lib.podspec
import data.lib.quantities
import data.lib.versions
import data.lib.workloads

findings contains podspec.bad_value(podspec.annotations, [key], words) if {
	some key, value in workloads.pod.metadata.annotations
	contains(key, "kubernetes.io/")
	[domain, name] := split(key, "/")
	words := _problem(domain, name, value)
}

_problem("container.apparmor.security.beta.kubernetes.io", name, value) := words if {
	not name in {container.name | some container in workloads.containers}
	podspec.is_whole
	words := sprintf("is for a container %q, which this pod does not have", [name])
} else := "must be runtime/default, unconfined or localhost/<profile>" if {
	not regex.match(`^(runtime/default|unconfined|)$|^localhost/`, value)
} else := _mismatch(value, _apparmor_field(name, value), "appArmorProfile") if {
	versions.has("appArmorProfile")
	not workloads.pod.spec.os.name == "windows"
}

_problem("container.seccomp.security.alpha.kubernetes.io", name, value) := _seccomp_problem(value, _context(name))

_problem("seccomp.security.alpha.kubernetes.io", "pod", value) := _seccomp_problem(value, _pod_context)

_problem("controller.kubernetes.io", "pod-deletion-cost", value) := "must be a 32-bit whole number" if {
	not _is_cost(value)
}

_problem("kubernetes.io", "config.mirror", _) := "marks a mirror pod, which needs a nodeName" if {
	not fields.is_set(workloads.pod.spec, "nodeName")
}

_seccomp_problem(value, context) := "must be runtime/default, unconfined or localhost/<relative path>" if {
	not regex.match(`^(runtime/default|docker/default|unconfined)$|^localhost/`, value)
} else := `must be a relative path without ".." after "localhost/"` if {
	regex.match(`^localhost//|/\.\.(/|$)`, value)
} else := _mismatch(regex.replace(value, `^docker/`, "runtime/"), context.seccompProfile, "seccompProfile")

_mismatch(value, profile, field) := sprintf("contradicts %s, which says %q", [field, _spelt(profile)]) if {
	value != _spelt(profile)
}

# A profile as an annotation spells it.
_spelt(profile) := concat("/", ["localhost", profile.localhostProfile]) if {
	profile.type == "Localhost"
} else := {"RuntimeDefault": "runtime/default", "Unconfined": "unconfined"}[profile.type]

# In a Pod the server copies a usable annotation into a container that has no profile, overriding the pod's.
_apparmor_field(name, value) := profile if {
	profile := _context(name).appArmorProfile
} else := _pod_context.appArmorProfile if {
	not _is_copied(value)
}

_is_copied(value) if {
	podspec.is_bare
	not value in {"", "localhost/"}
}

_pod_context := object.get(workloads.pod.spec, "securityContext", {})

_context(name) := object.union_n([container.spec.securityContext |
	some container in workloads.containers
	container.name == name
])

_is_cost("0")

_is_cost(value) if {
	regex.match(`^(-\d+|[1-9]\d*)$`, value)
	cost := quantities.value(value)
	cost >= -2147483648
	cost <= 2147483647
}
