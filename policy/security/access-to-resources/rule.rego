# METADATA
# title: Binding grants forbidden access
# description: The bound role, or one that it aggregates, allows a verb on a resource that the team has ruled out.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Bind a narrower role, or take the verb or the resource out of this one.
#   kinds: [RoleBinding, ClusterRoleBinding]
#   needs: [Role, ClusterRole]
#   kube_linter: access-to-resources
#   params: {resources: [], verbs: [], apiGroups: [], flagRolesNotFound: false}
#   param_info:
#     resources:
#       doc: The resources.
#       format: regex
#     verbs:
#       doc: The verbs.
#       format: regex
#     apiGroups:
#       doc: The API groups of the resources. When empty, any.
#     flagRolesNotFound:
#       doc: Also report a binding whose role is not in the set.
#   example_params: {resources: [^secrets$], verbs: [^get$]}
#   checks:
#     access-to-create-pods:
#       title: Binding allows creating pods
#       description: Whoever can create a pod can use every ServiceAccount and Secret of its namespace.
#       enabled: false
#       params:
#         resources: [^(pods|deployments|statefulsets|replicasets|cronjobs|jobs|daemonsets)$]
#         verbs: [^create$]
#         apiGroups: ["", apps, batch, extensions]
#     access-to-secrets:
#       title: Binding allows access to Secrets
#       description: Secrets hold credentials, often to accounts with more rights than the subject has.
#       enabled: false
#       params: {resources: [^secrets$], verbs: [.], apiGroups: [""]}
package policy.access_to_resources

import data.lib.inventory
import data.lib.matchers
import data.lib.selectors

findings contains {"msg": msg, "path": ["roleRef", "name"], "related": [ref]} if {
	some ref in _roles
	grants := {grant | some rule in inventory.resolve(ref).rules; grant := _grant(rule)}
	count(grants) > 0

	msg := sprintf("%s %q allows %s", [ref.kind, ref.name, concat("; ", grants)])
}

findings contains {"msg": msg, "path": ["roleRef", "name"]} if {
	input.params.flagRolesNotFound
	not _bound

	msg := sprintf("%s %q is not in the set, so what it allows is unknown", [_role_ref.kind, _role_ref.name])
}

_role_ref := input.object.roleRef

_bound := inventory.find({"Role": input.namespace, "ClusterRole": ""}[_role_ref.kind], _role_ref.kind, _role_ref.name)

_roles contains _bound

_roles contains inventory.find("", "ClusterRole", name) if {
	some selector in inventory.resolve(_bound).aggregationRule.clusterRoleSelectors
	some name, role in inventory.objects("", "ClusterRole")
	selectors.matches(selector, object.get(role.metadata, "labels", {}))
}

_grant(rule) := sprintf("%s on %s", [concat(", ", verbs), concat(", ", resources)]) if {
	resources := _matching(input.params.resources, rule.resources)
	resources != []
	verbs := _matching(input.params.verbs, rule.verbs)
	verbs != []
	_in_groups(object.get(rule, "apiGroups", []))
}

_matching(patterns, names) := [name | some name in names; _matches(patterns, name)]

_matches(patterns, "*") if patterns != []

_matches(patterns, name) if matchers.any_regex(patterns, name)

_in_groups(_) if input.params.apiGroups == []

_in_groups(groups) if {
	some group in groups
	group in array.concat(input.params.apiGroups, ["*"])
}
