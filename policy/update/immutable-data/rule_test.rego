package policy.immutable_data_test

import data.lib.updates_test as updates
import data.policy.immutable_data

test_severities[name] if {
	some name, [kind, before, after, changed, want] in {
		"immutable": [
			"ConfigMap",
			{"immutable": true, "data": {"a": "1"}},
			{"immutable": true, "data": {"a": "2"}},
			["data", "a"],
			["error"],
		],
		"made immutable": [
			"ConfigMap",
			{"data": {"a": "1"}},
			{"immutable": true, "data": {"a": "2"}},
			["data", "a"],
			[],
		],
	}
	request := updates.request(kind, before, after, [changed])

	got := immutable_data.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}
