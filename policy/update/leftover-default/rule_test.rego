package policy.leftover_default_test

import data.policy.leftover_default

test_a_deployment_is_refused_only_server_side[method] if {
	some method, want in {"server-side": 1, "client-side": 0, "": 0}
	request := {
		"object": {"kind": "Deployment", "spec": {"strategy": {"type": "Recreate"}}},
		"method": method,
		"update": {"after": {"spec": {"strategy": {"type": "Recreate", "rollingUpdate": {"maxSurge": "25%"}}}}},
	}

	got := leftover_default.findings with input as request
	count(got) == want
}
