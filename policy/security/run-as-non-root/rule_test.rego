package policy.run_as_non_root_test

import data.lib.fixtures_test as fixtures
import data.policy.run_as_non_root

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"unset": [{}, {["spec", "containers", 0, "securityContext", "runAsNonRoot"]}],
		"set on the pod": [{"securityContext": {"runAsNonRoot": true}}, set()],
		"user on the container": [{"containers": [{"securityContext": {"runAsUser": 1000}}]}, set()],
		"container overrides the pod": [
			{
				"securityContext": {"runAsNonRoot": true},
				"containers": [{"securityContext": {"runAsNonRoot": false}}],
			},
			{["spec", "containers", 0, "securityContext", "runAsNonRoot"]},
		],
		"user 0 from the pod": [
			{"securityContext": {"runAsNonRoot": true, "runAsUser": 0}},
			{["spec", "securityContext", "runAsUser"]},
		],
		"group 0": [
			{"securityContext": {"runAsUser": 1000, "runAsGroup": 0}},
			{["spec", "securityContext", "runAsGroup"]},
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := run_as_non_root.findings with input as request
	{finding.path | some finding in got} == want
}
