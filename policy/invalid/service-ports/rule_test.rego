package policy.service_ports_test

import data.policy.service_ports

_valid := {
	"apiVersion": "v1",
	"kind": "Service",
	"metadata": {"name": "shop"},
	"spec": {"ports": [{"name": "http", "port": 80}, {"name": "https", "port": 443}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"unnamed": [
			{"spec": {"ports": [{"port": 80}, {"name": "https", "port": 443}]}},
			{["spec", "ports", 0, "name"]},
		],
		"none": [{"spec": {"ports": []}}, {["spec", "ports"]}],
		"headless": [{"spec": {"ports": [], "clusterIP": "None"}}, set()],
		"repeated": [
			{"spec": {"ports": [{"name": "a", "port": 53}, {"name": "b", "port": 53, "protocol": "TCP"}]}},
			{["spec", "ports", 1, "port"]},
		],
		"two protocols": [
			{"spec": {"ports": [{"name": "a", "port": 53}, {"name": "b", "port": 53, "protocol": "UDP"}]}},
			set(),
		],
		"node port without the type": [
			{"spec": {"ports": [{"port": 80, "nodePort": 30080}]}},
			{["spec", "ports", 0, "nodePort"]},
		],
		"node port": [{"spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": 30080}]}}, set()],
		"unusual node port": [
			{"spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": 8080}]}},
			{["spec", "ports", 0, "nodePort"]},
		],
	}

	got := service_ports.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
