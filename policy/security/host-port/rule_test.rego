package policy.host_port_test

import data.lib.fixtures_test as fixtures
import data.policy.host_port

test_flagged_paths[name] if {
	some name, [container, want] in {
		"host port": [
			{"ports": [{"containerPort": 8080, "hostPort": 80}]},
			{["spec", "containers", 0, "ports", 0, "hostPort"]},
		],
		"none": [{"ports": [{"containerPort": 8080}]}, set()],
		"zero means none": [{"ports": [{"containerPort": 8080, "hostPort": 0}]}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := host_port.findings with input as request
	{finding.path | some finding in got} == want
}
