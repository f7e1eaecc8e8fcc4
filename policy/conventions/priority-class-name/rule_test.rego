package policy.priority_class_name_test

import data.lib.fixtures_test as fixtures
import data.policy.priority_class_name

_params := {"acceptedPriorityClassNames": ["system-cluster-critical", "system-node-critical"]}

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"another class": [{"priorityClassName": "urgent"}, {["spec", "priorityClassName"]}],
		"accepted": [{"priorityClassName": "system-cluster-critical"}, set()],
		"none": [{"priorityClassName": ""}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), _params)

	got := priority_class_name.findings with input as request
	{finding.path | some finding in got} == want
}
