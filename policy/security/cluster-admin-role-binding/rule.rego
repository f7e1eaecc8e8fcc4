# METADATA
# title: cluster-admin is granted across the cluster
# description: Its holders can do anything, in every namespace.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Bind a role that allows only what the subjects need.
#   kinds: [ClusterRoleBinding]
#   kube_linter: cluster-admin-role-binding
package policy.cluster_admin_role_binding

findings contains {"msg": sprintf("cluster-admin is granted to %v", [subjects]), "path": ["roleRef", "name"]} if {
	input.object.kind == "ClusterRoleBinding"
	input.object.roleRef.name == "cluster-admin"

	subjects := [subject.name | some subject in input.object.subjects]
}
