package policy.pod_update_test

import data.lib.updates_test as updates
import data.policy.pod_update

test_severities[name] if {
	some name, [kind, before, after, changed, want] in {
		"a gate removed": [
			"Pod",
			{"spec": {"schedulingGates": [{"name": "a"}]}},
			{"spec": {}},
			["spec", "schedulingGates"],
			[],
		],
		"a gated selector changed": [
			"Pod",
			{"spec": {"schedulingGates": [{"name": "a"}], "nodeSelector": {"a": "1"}}},
			{"spec": {"nodeSelector": {"a": "2"}}},
			["spec", "nodeSelector", "a"],
			["error"],
		],
		"an account changed": [
			"Pod",
			{"spec": {}},
			{"spec": {"serviceAccountName": "a"}},
			["spec", "serviceAccountName"],
			["error"],
		],
	}
	request := updates.request(kind, before, after, [changed])

	got := pod_update.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}
