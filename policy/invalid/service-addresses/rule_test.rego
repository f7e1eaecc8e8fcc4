package policy.service_addresses_test

import data.policy.service_addresses

_valid := {
	"apiVersion": "v1",
	"kind": "Service",
	"metadata": {"name": "shop"},
	"spec": {"ipFamilyPolicy": "PreferDualStack", "ipFamilies": ["IPv4", "IPv6"], "ports": [{"port": 80}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"single stack": [{"spec": {"ipFamilyPolicy": "SingleStack"}}, {["spec", "ipFamilyPolicy"]}],
		"lower-case none": [{"spec": {"clusterIP": "none"}}, {["spec", "clusterIP"]}],
		"other family": [{"spec": {"clusterIP": "fd00::9"}}, {["spec", "ipFamilies", 0]}],
		"list alone": [{"spec": {"clusterIPs": ["10.96.0.9"]}}, {["spec", "clusterIPs"]}],
		"loopback": [{"spec": {"externalIPs": ["127.0.0.1"]}}, {["spec", "externalIPs", 0]}],
	}

	got := service_addresses.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
