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

findings contains finding if {
	input.object.apiVersion != "rbac.authorization.k8s.io/v1alpha1"
	some finding in fields.check(input.object, [], _shape)
}

findings contains fields.fault(["roleRef", "kind"], `"Role" must be "ClusterRole" in a ClusterRoleBinding`) if {
	input.object.kind == "ClusterRoleBinding"
	input.object.roleRef.kind == "Role"
}

findings contains fields.fault(["subjects", position, "namespace"], words) if {
	input.object.kind == "ClusterRoleBinding"
	some position, subject in input.object.subjects
	subject.kind == "ServiceAccount"
	not fields.is_set(subject, "namespace")
	words := "is required for a ServiceAccount in a ClusterRoleBinding"
}

_shape := {
	"required": ["roleRef"],
	"fields": {
		"roleRef": {
			"required": ["kind", "name"],
			"fields": {
				"apiGroup": {"enum": ["rbac.authorization.k8s.io"]},
				"kind": {"enum": ["Role", "ClusterRole"]},
				"name": {"format": "path_segment"},
			},
		},
		"subjects": {"items": {
			"required": ["kind", "name"],
			"fields": {"kind": {"enum": ["ServiceAccount", "User", "Group"]}},
			"cases": {"kind": {
				"Group": {"fields": {"apiGroup": {"enum": ["rbac.authorization.k8s.io"]}}},
				"ServiceAccount": {"forbidden": ["apiGroup"], "fields": {"name": {"format": "dns_subdomain"}}},
				"User": {"fields": {"apiGroup": {"enum": ["rbac.authorization.k8s.io"]}}},
			}},
		}},
	},
}
