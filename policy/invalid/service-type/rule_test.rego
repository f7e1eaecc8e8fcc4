package policy.service_type_test

import data.policy.service_type

_valid := {
	"apiVersion": "v1",
	"kind": "Service",
	"metadata": {"name": "shop"},
	"spec": {"type": "LoadBalancer", "loadBalancerSourceRanges": ["192.0.2.0/24"], "ports": [{"port": 80}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"ranges without a load balancer": [{"spec": {"type": "NodePort"}}, {["spec", "loadBalancerSourceRanges"]}],
		"address for a range": [
			{"spec": {"loadBalancerSourceRanges": ["192.0.2.1"]}},
			{["spec", "loadBalancerSourceRanges", 0]},
		],
		"headless": [{"spec": {"clusterIP": "None"}}, {["spec", "clusterIP"]}],
		"alias without a name": [
			{"spec": {"type": "ExternalName", "loadBalancerSourceRanges": []}},
			{["spec", "externalName"]},
		],
	}

	got := service_type.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
