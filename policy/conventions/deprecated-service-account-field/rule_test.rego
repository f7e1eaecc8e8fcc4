package policy.deprecated_service_account_field_test

import data.lib.fixtures_test as fixtures
import data.policy.deprecated_service_account_field

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"old field": [{"serviceAccount": "default"}, {["spec", "serviceAccount"]}],
		"new field": [{"serviceAccountName": "default"}, set()],
		"both agree": [{"serviceAccount": "a", "serviceAccountName": "a"}, set()],
		"both differ": [{"serviceAccount": "a", "serviceAccountName": "b"}, {["spec", "serviceAccount"]}],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := deprecated_service_account_field.findings with input as request
	{finding.path | some finding in got} == want
}
