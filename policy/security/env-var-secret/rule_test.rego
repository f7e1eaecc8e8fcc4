package policy.env_var_secret_test

import data.lib.fixtures_test as fixtures
import data.policy.env_var_secret

_params := {"name": "(?i)secret", "value": ".+", "skipPointers": true}

test_flagged_paths[name] if {
	some name, [container, params, want] in {
		"literal": [
			{"env": [{"name": "CLIENT_SECRET", "value": "hunter2"}]},
			{},
			{["spec", "containers", 0, "env", 0, "name"]},
		],
		"path": [{"env": [{"name": "CLIENT_SECRET", "value": "/run/secrets/client"}]}, {}, set()],
		"base64 with slashes": [
			{"env": [{"name": "SECRET_KEY", "value": "/Jal9rXU/K7MDENG"}]},
			{},
			{["spec", "containers", 0, "env", 0, "name"]},
		],
		"name of a Secret": [{"env": [{"name": "TLS_SECRET_NAME", "value": "shop-tls"}]}, {}, set()],
		"another variable": [{"env": [{"name": "SECRET", "value": "$(TOKEN)"}]}, {}, set()],
		"switch": [{"env": [{"name": "USE_SECRETS", "value": "true"}]}, {}, set()],
		"from a Secret": [
			{"env": [{"name": "SECRET", "valueFrom": {"secretKeyRef": {"name": "a", "key": "b"}}}]},
			{},
			set(),
		],
		"custom check sees paths": [
			{"env": [{"name": "HOME", "value": "/root"}]},
			{"name": "^HOME$", "skipPointers": false},
			{["spec", "containers", 0, "env", 0, "name"]},
		],
	}
	request := fixtures.request(fixtures.pod_with(container), object.union(_params, params))

	got := env_var_secret.findings with input as request
	{finding.path | some finding in got} == want
}
