package policy.duplicate_env_var_test

import data.lib.fixtures_test as fixtures
import data.policy.duplicate_env_var

test_flagged_paths[name] if {
	some name, [container, want] in {
		"twice": [
			{"env": [{"name": "MODE", "value": "fast"}, {"name": "MODE", "value": "safe"}]},
			{["spec", "containers", 0, "env", 1, "name"]},
		],
		"once": [{"env": [{"name": "MODE", "value": "safe"}]}, set()],
		"three times is one finding": [
			{"env": [{"name": "A"}, {"name": "B"}, {"name": "A"}, {"name": "A"}]},
			{["spec", "containers", 0, "env", 2, "name"]},
		],
		"names differ in case": [{"env": [{"name": "A"}, {"name": "a"}]}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := duplicate_env_var.findings with input as request
	{finding.path | some finding in got} == want
}
