package policy.sysctls_test

import data.lib.podspec_test as fixtures
import data.policy.sysctls

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"hostIPC": true,
				"securityContext": {"sysctls": [{"name": "net/ipv4/ip_forward"}]},
			},
			[],
		],
		"malformed": [{"securityContext": {"sysctls": [{"name": "Net.a"}]}}, ["securityContext.sysctls.0.name"]],
		"repeated": [
			{"securityContext": {"sysctls": [{"name": "a"}, {"name": "a"}]}},
			["securityContext.sysctls.1.name"],
		],
		"host network": [
			{"hostNetwork": true, "securityContext": {"sysctls": [{"name": "net.a"}]}},
			["securityContext.sysctls.0.name"],
		],
		"host IPC": [
			{"hostIPC": true, "securityContext": {"sysctls": [{"name": "kernel.shmmax"}]}},
			["securityContext.sysctls.0.name"],
		],
	}

	got := sysctls.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
