package policy.endpoints_test

import data.policy.endpoints

_valid := {
	"apiVersion": "v1",
	"kind": "Endpoints",
	"metadata": {"name": "shop"},
	"subsets": [{"addresses": [{"ip": "192.0.2.7"}], "ports": [{"port": 5432}]}],
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"host name": [
			{"subsets": [{"addresses": [{"ip": "db.example.com"}], "ports": [{"port": 5432}]}]},
			{["subsets", 0, "addresses", 0, "ip"]},
		],
		"no address": [
			{"subsets": [{"ports": [{"port": 80, "name": "a"}, {"port": 81}]}]},
			{["subsets", 0], ["subsets", 0, "ports", 1, "name"]},
		],
	}

	got := endpoints.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
