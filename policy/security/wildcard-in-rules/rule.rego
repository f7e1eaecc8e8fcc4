# METADATA
# title: Role uses a wildcard
# description: A wildcard grants more than was thought of, including whatever is added to the cluster later.
# custom:
#   severity: warning
#   enabled: false
#   remedy: List the resources and verbs that are needed.
#   kinds: [Role, ClusterRole]
#   kube_linter: wildcard-in-rules
package policy.wildcard_in_rules

findings contains {"msg": sprintf("the rule grants all %s", [field]), "path": ["rules", index, field, position]} if {
	some index, rule in input.object.rules
	some field in ["resources", "verbs"]
	some position, "*" in rule[field]
}
