package policy.pod_lifetime_test

import data.lib.podspec_test as fixtures
import data.policy.pod_lifetime

test_bare_pod[name] if {
	some name, [spec, want] in {
		"valid": [{"restartPolicy": "OnFailure", "activeDeadlineSeconds": 1}, []],
		"policy": [{"restartPolicy": "never"}, ["restartPolicy"]],
		"deadline": [{"activeDeadlineSeconds": 0}, ["activeDeadlineSeconds"]],
	}

	got := pod_lifetime.findings with input.object as fixtures.workload("Pod", spec)
	fixtures.places(got) == want
}
