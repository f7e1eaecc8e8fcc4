package policy.host_pid_test

import data.lib.fixtures_test as fixtures
import data.policy.host_pid

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"shared": [{"hostPID": true}, {["spec", "hostPID"]}],
		"its own": [{"hostPID": false}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := host_pid.findings with input as request
	{finding.path | some finding in got} == want
}
