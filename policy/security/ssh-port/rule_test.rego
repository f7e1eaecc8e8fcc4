package policy.ssh_port_test

import data.lib.fixtures_test as fixtures
import data.policy.ssh_port

_params := {"port": 22, "protocol": "TCP"}

test_flagged_paths[name] if {
	some name, [container, params, want] in {
		"TCP by default": [
			{"ports": [{"containerPort": 8080}, {"containerPort": 22}]},
			{},
			{["spec", "containers", 0, "ports", 1, "containerPort"]},
		],
		"another port": [{"ports": [{"containerPort": 8080}]}, {}, set()],
		"UDP": [{"ports": [{"containerPort": 22, "protocol": "UDP"}]}, {}, set()],
		"negated protocol": [
			{"ports": [{"containerPort": 22, "protocol": "UDP"}]},
			{"protocol": "!TCP"},
			{["spec", "containers", 0, "ports", 0, "containerPort"]},
		],
	}
	request := fixtures.request(fixtures.pod_with(container), object.union(_params, params))

	got := ssh_port.findings with input as request
	{finding.path | some finding in got} == want
}
