# METADATA
# title: Role has an incomplete or contradictory rule
# description: A rule grants verbs either on resources of API groups or, in a ClusterRole, on URLs.
# custom:
#   severity: error
#   kinds: [ClusterRole, Role]
#   remedy: Give the rule `verbs`, `apiGroups` and `resources`. The core API group is `""`.
package policy.role_rules

import data.lib.fields
import data.lib.selectors

findings contains fields.fault(["rules", position, key], "is required") if {
	some position, rule in input.object.rules
	some key in _required[object.get(rule, "nonResourceURLs", []) == []]
	object.get(rule, key, []) == []
}

findings contains fields.fault(["rules", position, "nonResourceURLs"], problem) if {
	some position, rule in input.object.rules
	rule.nonResourceURLs != []
	problem := _url_problem(rule)
}

findings contains finding if {
	some finding in fields.check(input.object.aggregationRule, ["aggregationRule"], {
		"required": ["clusterRoleSelectors"],
		"fields": {"clusterRoleSelectors": {"items": selectors.shape}},
	})
}

# By whether the rule is about resources.
_required := {true: ["verbs", "apiGroups", "resources"], false: ["verbs"]}

_url_problem(rule) := "may be set only in a ClusterRole" if {
	input.object.kind == "Role"
} else := "must be in a rule of its own, without apiGroups, resources or resourceNames" if {
	some key in ["apiGroups", "resources", "resourceNames"]
	fields.is_set(rule, key)
}
