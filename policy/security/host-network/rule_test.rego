package policy.host_network_test

import data.lib.fixtures_test as fixtures
import data.policy.host_network

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"shared": [{"hostNetwork": true}, {["spec", "hostNetwork"]}],
		"its own": [{"hostNetwork": false}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := host_network.findings with input as request
	{finding.path | some finding in got} == want
}
