package policy.container_ports_test

import data.lib.podspec_test as fixtures
import data.policy.container_ports

test_template[name] if {
	some name, [spec, want] in {
		"one number, two protocols": [
			fixtures.container({"ports": [{"containerPort": 53}, {"containerPort": 53, "protocol": "UDP"}]}),
			[],
		],
		"no number": [fixtures.container({"ports": [{"name": "http"}]}), ["ports.0.containerPort"]],
		"too high": [fixtures.container({"ports": [{"containerPort": 65536}]}), ["ports.0.containerPort"]],
		"protocol": [
			fixtures.container({"ports": [{"containerPort": 80, "protocol": "tcp"}]}),
			["ports.0.protocol"],
		],
		"same name": [
			fixtures.container({
				"ports": [{"name": "a", "containerPort": 80}, {"name": "a", "containerPort": 80}],
			}),
			["ports.1.name"],
		],
		"same number": [
			fixtures.container({"ports": [{"containerPort": 80}, {"containerPort": 80, "protocol": "TCP"}]}),
			["ports.1.containerPort?"],
		],
	}

	got := container_ports.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
