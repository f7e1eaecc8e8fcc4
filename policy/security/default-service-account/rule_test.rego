package policy.default_service_account_test

import data.lib.fixtures_test as fixtures
import data.policy.default_service_account

_params := {"serviceAccount": "^(|default)$"}

test_flagged_paths[name] if {
	some name, [spec, others, want] in {
		"none named": [{}, [], {["spec", "serviceAccountName"]}],
		"no token": [{"automountServiceAccountToken": false}, [], set()],
		"named": [{"serviceAccountName": "default"}, [], {["spec", "serviceAccountName"]}],
		"its own": [{"serviceAccountName": "shop"}, [], set()],
		"its own in the old field": [{"serviceAccount": "shop"}, [], set()],
		"the account mounts no token": [
			{},
			[["ServiceAccount", {"metadata": {"name": "default"}, "automountServiceAccountToken": false}]],
			set(),
		],
		"the pod insists": [
			{"automountServiceAccountToken": true},
			[["ServiceAccount", {"metadata": {"name": "default"}, "automountServiceAccountToken": false}]],
			{["spec", "serviceAccountName"]},
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), _params)
	inventory := fixtures.inventory(others)

	got := default_service_account.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
