# METADATA
# title: Binding names its role or a subject wrongly
# description: >-
#   A binding grants a Role or ClusterRole to users, groups and service accounts. A ClusterRoleBinding grants only
#   a ClusterRole, and must say where a service account lives.
# custom:
#   severity: error
#   kinds: [ClusterRoleBinding, RoleBinding]
#   remedy: Correct the reference. `apiGroup` may be left out.
package policy.role_binding

import data.lib.fields

findings contains finding if some finding in fields.check(object.get(input.object, "roleRef", {}), ["roleRef"], _role)

findings contains finding if {
	some position, subject in input.object.subjects
	some finding in fields.check(subject, ["subjects", position], _subject)
}

findings contains fields.fault(["roleRef", "kind"], `"Role" must be "ClusterRole" in a ClusterRoleBinding`) if {
	input.object.kind == "ClusterRoleBinding"
	input.object.roleRef.kind == "Role"
}

findings contains fields.fault(path, "is required for a ServiceAccount in a ClusterRoleBinding") if {
	input.object.kind == "ClusterRoleBinding"
	some position, subject in input.object.subjects
	subject.kind == "ServiceAccount"
	not fields.is_set(subject, "namespace")
	path := ["subjects", position, "namespace"]
}

_role := {
	"required": ["kind", "name"],
	"fields": {
		"apiGroup": {"enum": ["rbac.authorization.k8s.io"]},
		"kind": {"enum": ["Role", "ClusterRole"]},
		"name": {"format": "path_segment"},
	},
}

_subject := {
	"required": ["kind", "name"],
	"fields": {"kind": {"enum": ["ServiceAccount", "User", "Group"]}},
	"cases": {"kind": {
		"Group": {"fields": {"apiGroup": {"enum": ["rbac.authorization.k8s.io"]}}},
		"ServiceAccount": {"forbidden": ["apiGroup"], "fields": {"name": {"format": "dns_subdomain"}}},
		"User": {"fields": {"apiGroup": {"enum": ["rbac.authorization.k8s.io"]}}},
	}},
}
