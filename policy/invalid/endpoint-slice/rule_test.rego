package policy.endpoint_slice_test

import data.policy.endpoint_slice

_valid := {
	"apiVersion": "discovery.k8s.io/v1",
	"kind": "EndpointSlice",
	"metadata": {"name": "shop"},
	"addressType": "IPv4",
	"endpoints": [{"addresses": ["192.0.2.7"]}],
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"other family": [{"addressType": "IPv6"}, {["endpoints", 0, "addresses", 0]}],
		"canonical": [
			{"addressType": "IPv6", "endpoints": [{"addresses": ["2001:db8::1", "2001:DB8::1"]}]},
			{["endpoints", 0, "addresses", 1]},
		],
		"two unnamed ports": [{"ports": [{"port": 80}, {"port": 81}]}, {["ports", 1, "name"]}],
	}

	got := endpoint_slice.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
