package policy.node_selector_test

import data.lib.podspec_test as fixtures
import data.policy.node_selector

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"nodeSelector": {"kubernetes.io/os": "linux", "spot": ""}}, []],
		"malformed": [{"nodeSelector": {"a/b/c": "d", "e": "f g"}}, ["nodeSelector.a/b/c", "nodeSelector.e"]],
	}

	got := node_selector.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
