package policy.ingress_without_tls_test

import data.lib.fixtures_test as fixtures
import data.policy.ingress_without_tls

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"none": [{"spec": {"rules": [{"host": "shop.example.com"}]}}, {["spec", "tls"]}],
		"covered": [
			{"spec": {"rules": [{"host": "shop.example.com"}], "tls": [{"hosts": ["shop.example.com"]}]}},
			set(),
		],
		"wildcard": [
			{"spec": {"rules": [{"host": "shop.example.com"}], "tls": [{"hosts": ["*.example.com"]}]}},
			set(),
		],
		"another host": [
			{"spec": {"rules": [{"host": "shop.example.com"}], "tls": [{"hosts": ["bank.example.com"]}]}},
			{["spec", "rules", 0, "host"]},
		],
		"default entry": [
			{"spec": {"rules": [{"host": "shop.example.com"}], "tls": [{"secretName": "shop"}]}},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Ingress", fields), {})

	got := ingress_without_tls.findings with input as request
	{finding.path | some finding in got} == want
}
