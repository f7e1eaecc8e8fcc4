package policy.role_rules_test

import data.policy.role_rules

_valid := {
	"apiVersion": "rbac.authorization.k8s.io/v1",
	"kind": "Role",
	"metadata": {"name": "shop"},
	"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get"]}],
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no group": [{"rules": [{"resources": ["pods"], "verbs": ["get"]}]}, {["rules", 0, "apiGroups"]}],
		"URL in a Role": [
			{"rules": [{"nonResourceURLs": ["/metrics"], "verbs": ["get"]}]},
			{["rules", 0, "nonResourceURLs"]},
		],
		"URL in a ClusterRole": [
			{"kind": "ClusterRole", "rules": [{"nonResourceURLs": ["/metrics"], "verbs": ["get"]}]},
			set(),
		],
		"empty aggregation": [
			{"kind": "ClusterRole", "aggregationRule": {}},
			{["aggregationRule", "clusterRoleSelectors"]},
		],
	}

	got := role_rules.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
