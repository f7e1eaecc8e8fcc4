package policy.misspelt_class_test

import data.lib.scene_test as scene
import data.policy.misspelt_class

_classes := {"cluster": {"storage.k8s.io/v1": {"StorageClass": {"fast-1": {}}}}}

_cases := {
	"there": [{"spec": {"storageClassName": "fast-1"}}, _classes, set()],
	"misspelt": [
		{"spec": {"storageClassName": "fsat-1"}}, _classes,
		{`spec.storageClassName: StorageClass "fsat-1" is not in the set; did you mean "fast-1"?`},
	],
	"a sibling": [{"spec": {"storageClassName": "fast-2"}}, _classes, set()],
	"the platform's": [{"spec": {"storageClassName": "standard"}}, _classes, set()],
	"none": [{"spec": {"storageClassName": ""}}, _classes, set()],
}

test_findings[name] if {
	some name, [fields, more, want] in _cases
	request := scene.request("v1", "PersistentVolumeClaim", fields)
	inventory := object.union(scene.inventory({}), more)

	got := misspelt_class.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
