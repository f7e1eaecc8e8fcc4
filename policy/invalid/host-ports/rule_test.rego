package policy.host_ports_test

import data.lib.podspec_test as fixtures
import data.policy.host_ports

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({"ports": [
				{"containerPort": 1, "hostPort": 80},
				{"containerPort": 2, "hostPort": 80, "protocol": "UDP"},
			]}),
			[],
		],
		"range": [fixtures.container({"ports": [{"containerPort": 80, "hostPort": -1}]}), ["ports.0.hostPort"]],
		"twice": [
			fixtures.container({
				"ports": [{"containerPort": 1, "hostPort": 80}, {"containerPort": 2, "hostPort": 80}],
			}),
			["ports.1.hostPort"],
		],
		"differs": [
			{
				"hostNetwork": true,
				"containers": [{"name": "app", "ports": [{"containerPort": 1, "hostPort": 80}]}],
			},
			["ports.0.hostPort"],
		],
		"implied": [
			{
				"hostNetwork": true,
				"containers": [{"name": "app", "ports": [{"containerPort": 80}, {"containerPort": 80}]}],
			},
			["ports.1.containerPort?"],
		],
		"init container": [
			{
				"initContainers": [{"ports": [{"hostPort": 80}]}],
				"containers": [{"name": "app", "ports": [{"hostPort": 80}]}],
			},
			[],
		],
	}

	got := host_ports.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_bare_pod[name] if {
	some name, [spec, want] in {
		"implied": [
			{
				"hostNetwork": true,
				"containers": [{"name": "app", "ports": [{"containerPort": 80}, {"containerPort": 80}]}],
			},
			["ports.1.containerPort"],
		],
	}

	got := host_ports.findings with input.object as fixtures.workload("Pod", spec)
	fixtures.places(got) == want
}
