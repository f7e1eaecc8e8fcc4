package policy.storage_class_test

import data.lib.podspec_test as fixtures
import data.policy.storage_class

topology := {"matchLabelExpressions": [{"key": "a", "values": ["b"]}]}

test_flagged_paths[name] if {
	some name, [given, want] in {
		"mixed case": [{}, []],
		"no provisioner": [{"provisioner": ""}, ["provisioner"]],
		"two slashes": [{"provisioner": "a/b/c"}, ["provisioner"]],
		"recycle": [{"reclaimPolicy": "Recycle"}, ["reclaimPolicy"]],
		"empty binding mode": [{"volumeBindingMode": ""}, ["volumeBindingMode"]],
		"same topology": [
			{"allowedTopologies": [topology, topology]},
			["allowedTopologies.1"],
		],
		"no attributes": [{"kind": "VolumeAttributesClass", "driverName": "a"}, ["parameters"]],
	}
	resource := object.union({"kind": "StorageClass", "provisioner": "Example.com/Disk"}, given)

	got := storage_class.findings with input.object as resource
	fixtures.places(got) == want
}
