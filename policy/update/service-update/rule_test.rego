package policy.service_update_test

import data.lib.updates_test as updates
import data.policy.service_update

test_severities[name] if {
	some name, [kind, before, after, changed, want] in {
		"an address pinned": [
			"Service",
			{"spec": {"type": "ClusterIP"}},
			{"spec": {"type": "ClusterIP", "clusterIP": "10.0.0.1"}},
			["spec", "clusterIP"],
			["warning"],
		],
		"another family": [
			"Service",
			{"spec": {"type": "ClusterIP", "ipFamilies": ["IPv4"]}},
			{"spec": {"type": "ClusterIP", "ipFamilies": ["IPv6"]}},
			["spec", "ipFamilies", 0],
			["error"],
		],
		"a second family": [
			"Service",
			{"spec": {"type": "ClusterIP", "ipFamilies": ["IPv4"]}},
			{"spec": {"type": "ClusterIP", "ipFamilies": ["IPv4", "IPv6"]}},
			["spec", "ipFamilies"],
			[],
		],
		"a health port pinned": [
			"Service",
			{"spec": {"type": "LoadBalancer", "externalTrafficPolicy": "Local"}},
			{"spec": {"type": "LoadBalancer", "externalTrafficPolicy": "Local", "healthCheckNodePort": 30001}},
			["spec", "healthCheckNodePort"],
			["warning"],
		],
		"a health port changed": [
			"Service",
			{"spec": {"type": "LoadBalancer", "externalTrafficPolicy": "Local", "healthCheckNodePort": 30000}},
			{"spec": {"type": "LoadBalancer", "externalTrafficPolicy": "Local", "healthCheckNodePort": 30001}},
			["spec", "healthCheckNodePort"],
			["error"],
		],
	}
	request := updates.request(kind, before, after, [changed])

	got := service_update.findings with input as request
	[object.get(finding, "severity", "error") | some finding in got] == want
}
