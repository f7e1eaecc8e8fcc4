package policy.claim_update_test

import data.lib.updates_test as updates
import data.policy.claim_update

test_severities[name] if {
	some name, [kind, before, after, changed, want] in {
		"a class added": [
			"PersistentVolumeClaim",
			{"spec": {}},
			{"spec": {"storageClassName": "a"}},
			["spec", "storageClassName"],
			["warning"],
		],
		"a volume added": [
			"PersistentVolumeClaim",
			{"spec": {}},
			{"spec": {"volumeName": "a"}},
			["spec", "volumeName"],
			["warning"],
		],
		"a volume changed": [
			"PersistentVolumeClaim",
			{"spec": {"volumeName": "a"}},
			{"spec": {"volumeName": "b"}},
			["spec", "volumeName"],
			["error"],
		],
		"an attributes class removed": [
			"PersistentVolumeClaim",
			{"spec": {"volumeAttributesClassName": "a"}},
			{"spec": {}},
			["spec", "volumeAttributesClassName"],
			["warning"],
		],
	}
	request := updates.request(kind, before, after, [changed])

	got := claim_update.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}
