package policy.pod_hostnames_test

import data.lib.podspec_test as fixtures
import data.policy.pod_hostnames

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"hostname": "web",
				"subdomain": "",
				"hostAliases": [{"ip": "10.0.0.1", "hostnames": ["a.b"]}],
			},
			[],
		],
		"dotted": [{"hostname": "a.b"}, ["hostname"]],
		"override": [{"hostnameOverride": "a.b", "hostNetwork": true}, ["hostnameOverride"]],
		"alias": [{"hostAliases": [{"hostnames": ["A"]}]}, ["hostAliases.0.hostnames.0", "hostAliases.0.ip"]],
		"same address": [{"hostAliases": [{"ip": "10.0.0.1"}, {"ip": "10.0.0.1"}]}, ["hostAliases.1.ip?"]],
	}

	got := pod_hostnames.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_stateful_set[name] if {
	some name, [spec, want] in {
		"overwritten": [{"hostname": "a.b"}, []],
	}

	got := pod_hostnames.findings with input.object as fixtures.workload("StatefulSet", spec)
	fixtures.places(got) == want
}
