package policy.service_routing_test

import data.policy.service_routing

_valid := {
	"apiVersion": "v1",
	"kind": "Service",
	"metadata": {"name": "shop"},
	"spec": {"type": "NodePort", "externalTrafficPolicy": "Local", "ports": [{"port": 80}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"not reached from outside": [{"spec": {"type": "ClusterIP"}}, {["spec", "externalTrafficPolicy"]}],
		"external address": [{"spec": {"type": "ClusterIP", "externalIPs": ["192.0.2.1"]}}, set()],
		"unknown affinity": [{"spec": {"sessionAffinity": "Cookie"}}, {["spec", "sessionAffinity"]}],
	}

	got := service_routing.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
