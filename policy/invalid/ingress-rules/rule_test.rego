package policy.ingress_rules_test

import data.policy.ingress_rules

_valid := {
	"apiVersion": "networking.k8s.io/v1",
	"kind": "Ingress",
	"metadata": {"name": "shop"},
	"spec": {"rules": [{"http": {"paths": [{
		"path": "/cart",
		"pathType": "Prefix",
		"backend": {"service": {"name": "cart", "port": {"number": 80}}},
	}]}}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no pathType": [
			{"spec": {"rules": [{"http": {"paths": [{
				"path": "/cart",
				"backend": {"service": {"name": "cart", "port": {"number": 80}}},
			}]}}]}},
			{["spec", "rules", 0, "http", "paths", 0, "pathType"]},
		],
		"hosts": [
			{"spec": {"rules": [{"host": "*.a.b"}, {"host": "a.b:443"}, {"host": "192.0.2.1"}]}},
			{["spec", "rules", 1, "host"], ["spec", "rules", 2, "host"]},
		],
		"relative path without a backend": [
			{"spec": {"rules": [{"http": {"paths": [{"path": "cart", "pathType": "Exact"}]}}]}},
			{["spec", "rules", 0, "http", "paths", 0, "path"], ["spec", "rules", 0, "http", "paths", 0, "backend"]},
		],
		"no port": [
			{"spec": {"defaultBackend": {"service": {"name": "a"}}}},
			{["spec", "defaultBackend", "service", "port"]},
		],
		"removed version": [{"apiVersion": "extensions/v1beta1", "spec": {"rules": []}}, set()],
	}

	got := ingress_rules.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
