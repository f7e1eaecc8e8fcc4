package policy.privileged_ports_test

import data.lib.fixtures_test as fixtures
import data.policy.privileged_ports

test_flagged_paths[name] if {
	some name, [container, want] in {
		"low": [{"ports": [{"containerPort": 1023}]}, {["spec", "containers", 0, "ports", 0, "containerPort"]}],
		"high": [{"ports": [{"containerPort": 1024}]}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := privileged_ports.findings with input as request
	{finding.path | some finding in got} == want
}
