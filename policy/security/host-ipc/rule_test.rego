package policy.host_ipc_test

import data.lib.fixtures_test as fixtures
import data.policy.host_ipc

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"shared": [{"hostIPC": true}, {["spec", "hostIPC"]}],
		"its own": [{"hostIPC": false}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := host_ipc.findings with input as request
	{finding.path | some finding in got} == want
}
