package policy.wildcard_in_rules_test

import data.lib.fixtures_test as fixtures
import data.policy.wildcard_in_rules

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"verbs": [
			{"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["*"]}]},
			{["rules", 0, "verbs", 0]},
		],
		"listed": [{"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["get", "list"]}]}, set()],
		"resources": [{"rules": [{"resources": ["pods", "*"], "verbs": ["get"]}]}, {["rules", 0, "resources", 1]}],
	}
	request := fixtures.request(fixtures.build("Role", fields), {})

	got := wildcard_in_rules.findings with input as request
	{finding.path | some finding in got} == want
}
