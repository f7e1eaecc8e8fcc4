package policy.read_secret_from_env_var_test

import data.lib.fixtures_test as fixtures
import data.policy.read_secret_from_env_var

test_flagged_paths[name] if {
	some name, [container, want] in {
		"from a Secret": [
			{"env": [{"name": "TOKEN", "valueFrom": {"secretKeyRef": {"name": "shop", "key": "token"}}}]},
			{["spec", "containers", 0, "env", 0, "valueFrom", "secretKeyRef"]},
		],
		"a path": [{"env": [{"name": "TOKEN_FILE", "value": "/run/secrets/token"}]}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := read_secret_from_env_var.findings with input as request
	{finding.path | some finding in got} == want
}
