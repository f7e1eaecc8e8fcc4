package policy.priority_class_test

import data.lib.podspec_test as fixtures
import data.policy.priority_class

test_flagged_paths[name] if {
	some name, [given, want] in {
		"highest": [["a", {"value": 1000000000}], []],
		"too high": [["a", {"value": 1000000001}], ["value"]],
		"reserved name": [["system-a", {"value": 1}], ["name"]],
		"built in": [["system-node-critical", {"value": 2000001000}], []],
		"built in, changed": [["system-node-critical", {"globalDefault": true}], ["globalDefault", "value"]],
		"preemption": [["a", {"preemptionPolicy": "Always"}], ["preemptionPolicy"]],
	}
	resource := object.union({"metadata": {"name": given[0]}}, given[1])

	got := priority_class.findings with input.object as resource
	fixtures.places(got) == want
}
