package policy.stored_version_test

import data.lib.updates_test as updates
import data.policy.stored_version

test_severities[name] if {
	some name, [kind, before, after, changed, want] in {
		"stored": [
			"CustomResourceDefinition",
			{"spec": {"versions": [{"name": "v1", "storage": true}]}},
			{"spec": {"versions": [{"name": "v2"}]}},
			["spec", "versions"],
			["error"],
		],
		"only served": [
			"CustomResourceDefinition",
			{"spec": {"versions": [{"name": "v1", "storage": false}]}},
			{"spec": {"versions": [{"name": "v2"}]}},
			["spec", "versions"],
			[],
		],
	}
	request := updates.request(kind, before, after, [changed])

	got := stored_version.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}
