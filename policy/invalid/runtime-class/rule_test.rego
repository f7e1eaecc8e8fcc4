package policy.runtime_class_test

import data.lib.podspec_test as fixtures
import data.policy.runtime_class

test_flagged_paths[name] if {
	some name, [given, want] in {
		"valid": [{}, []],
		"no handler": [{"handler": ""}, ["handler"]],
		"negative overhead": [{"overhead": {"podFixed": {"cpu": -1}}}, ["overhead.podFixed.cpu"]],
		"pages alone": [{"overhead": {"podFixed": {"hugepages-2Mi": "2Mi"}}}, ["overhead.podFixed"]],
		"no key": [{"scheduling": {"tolerations": [{}]}}, ["scheduling.tolerations.0.key"]],
		"same toleration": [
			{"scheduling": {"tolerations": [{"key": "a"}, {"key": "a", "value": ""}]}},
			["scheduling.tolerations.1"],
		],
	}
	resource := object.union({"handler": "runsc"}, given)

	got := runtime_class.findings with input.object as resource
	fixtures.places(got) == want
}
