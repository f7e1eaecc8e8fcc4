package policy.unsafe_sysctls_test

import data.lib.fixtures_test as fixtures
import data.policy.unsafe_sysctls

_params := {"unsafeSysCtls": ["kernel.msg", "kernel.sem", "kernel.shm", "fs.mqueue.", "net."], "skipSafe": true}

test_flagged_paths[name] if {
	some name, [spec, params, want] in {
		"unsafe": [
			{"securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1024"}]}},
			{},
			{["spec", "securityContext", "sysctls", 0, "name"]},
		],
		"safe": [{"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_syncookies", "value": "1"}]}}, {}, set()],
		"with slashes": [
			{"securityContext": {"sysctls": [{"name": "net/core/somaxconn"}]}},
			{},
			{["spec", "securityContext", "sysctls", 0, "name"]},
		],
		"custom check sees safe ones": [
			{"securityContext": {"sysctls": [{"name": "net.ipv4.tcp_syncookies", "value": "1"}]}},
			{"skipSafe": false},
			{["spec", "securityContext", "sysctls", 0, "name"]},
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), object.union(_params, params))

	got := unsafe_sysctls.findings with input as request
	{finding.path | some finding in got} == want
}
