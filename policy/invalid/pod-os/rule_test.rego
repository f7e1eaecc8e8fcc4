package policy.pod_os_test

import data.lib.podspec_test as fixtures
import data.policy.pod_os

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"os": {"name": "windows"},
				"hostPID": false,
				"securityContext": {"runAsNonRoot": true, "sysctls": []},
			},
			[],
		],
		"unknown": [{"os": {"name": "Linux"}}, ["os.name"]],
		"on linux": [
			{"os": {"name": "linux"}, "securityContext": {"windowsOptions": {}}},
			["securityContext.windowsOptions"],
		],
		"on windows": [
			{
				"os": {"name": "windows"},
				"hostUsers": true,
				"containers": [{"name": "app", "securityContext": {"privileged": false}}],
			},
			["hostUsers", "securityContext.privileged"],
		],
	}

	got := pod_os.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
