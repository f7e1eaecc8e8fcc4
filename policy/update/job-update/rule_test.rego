package policy.job_update_test

import data.lib.updates_test as updates
import data.policy.job_update

test_severities[name] if {
	some name, [kind, before, after, changed, want] in {
		"nodes of a running Job": [
			"Job",
			{"spec": {"template": {"spec": {}}, "suspend": false}},
			{"spec": {"template": {"spec": {"nodeSelector": {"a": "b"}}}, "suspend": true}},
			["spec", "template", "spec", "nodeSelector", "a"],
			["error"],
		],
		"nodes of a suspended Job": [
			"Job",
			{"spec": {"template": {"spec": {}}, "suspend": true}},
			{"spec": {"template": {"spec": {"nodeSelector": {"a": "b"}}}}},
			["spec", "template", "spec", "nodeSelector", "a"],
			[],
		],
		"resources of a suspended Job": [
			"Job",
			{"spec": {"template": {"spec": {"containers": [{}]}}, "suspend": true}},
			{"spec": {"template": {"spec": {"containers": [{"resources": {}}]}}}},
			["spec", "template", "spec", "containers", 0, "resources"],
			[],
		],
	}
	request := updates.request(kind, before, after, [changed])

	got := job_update.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}
