# METADATA
# title: Namespace has a malformed Pod Security label
# description: >-
#   Pod Security admission, which is on by default, refuses a Namespace with a level or version that it does
#   not know.
# custom:
#   severity: error
#   kinds: [Namespace]
#   when: [labels]
#   remedy: Use a level such as `restricted` and a version such as `v1.34`.
package policy.pod_security_labels

import data.lib.fields

findings contains finding if {
	some key, value in input.object.metadata.labels
	startswith(key, "pod-security.kubernetes.io/")
	finding := fields.bad_value(["metadata", "labels", key], value, _problem(split(key, "/")[1], value))
}

_problem(name, value) := `must be "privileged", "baseline" or "restricted"` if {
	name in {"enforce", "audit", "warn"}
	not value in {"privileged", "baseline", "restricted"}
}

_problem(name, value) := `must be "latest" or a version such as "v1.34"` if {
	name in {"enforce-version", "audit-version", "warn-version"}
	not regex.match(`^(latest|v1\.(0|[1-9]\d*))$`, value)
}
