package policy.pod_dns_test

import data.lib.podspec_test as fixtures
import data.policy.pod_dns

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"dnsConfig": {"nameservers": ["::1"], "searches": [".", "a.", "_a.b_c"]}}, []],
		"policy": [{"dnsPolicy": "clusterFirst"}, ["dnsPolicy"]],
		"no name server": [{"dnsPolicy": "None"}, ["dnsConfig.nameservers"]],
		"entries": [
			{"dnsConfig": {"nameservers": ["a"], "searches": ["a_"], "options": [{}]}},
			["dnsConfig.nameservers.0", "dnsConfig.options.0.name", "dnsConfig.searches.0"],
		],
	}

	got := pod_dns.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_32[name] if {
	some name, [spec, want] in {
		"underscore": [{"dnsConfig": {"searches": ["_a"]}}, ["dnsConfig.searches.0"]],
	}

	got := pod_dns.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 32
	fixtures.places(got) == want
}
