package policy.non_existent_service_account_test

import data.lib.scene_test as scene
import data.policy.non_existent_service_account

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [{"spec": {"serviceAccountName": "cart", "serviceAccount": "old"}}, {}, set()],
		"default": [{"spec": {"serviceAccountName": "default"}}, {}, set()],
		"older field": [
			{"spec": {"serviceAccountName": "", "serviceAccount": "ci"}},
			{},
			{`warning spec.serviceAccount: ServiceAccount "ci" is not in namespace "shop"`},
		],
	}
	request := scene.request("v1", "Pod", fields)
	inventory := scene.inventory(more)

	got := non_existent_service_account.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
