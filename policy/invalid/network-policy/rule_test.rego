package policy.network_policy_test

import data.policy.network_policy

_valid := {
	"apiVersion": "networking.k8s.io/v1",
	"kind": "NetworkPolicy",
	"metadata": {"name": "shop"},
	"spec": {"podSelector": {}, "egress": [{"to": [{"ipBlock": {"cidr": "192.0.2.7/32"}}]}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"address for a range": [
			{"spec": {"egress": [{"to": [{"ipBlock": {"cidr": "192.0.2.7"}}]}]}},
			{["spec", "egress", 0, "to", 0, "ipBlock", "cidr"]},
		],
		"exception outside": [
			{"spec": {"egress": [{"to": [{"ipBlock": {
				"cidr": "10.0.0.0/8",
				"except": ["10.1.0.0/16", "11.0.0.0/16"],
			}}]}]}},
			{["spec", "egress", 0, "to", 0, "ipBlock", "except", 1]},
		],
		"empty peer": [{"spec": {"ingress": [{"from": [{}]}]}}, {["spec", "ingress", 0, "from", 0]}],
		"backward range": [
			{"spec": {"ingress": [{"ports": [{"port": 90, "endPort": 80}]}]}},
			{["spec", "ingress", 0, "ports", 0, "endPort"]},
		],
	}

	got := network_policy.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
