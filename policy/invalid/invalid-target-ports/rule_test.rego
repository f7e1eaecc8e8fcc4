package policy.invalid_target_ports_test

import data.lib.podspec_test as fixtures
import data.policy.invalid_target_ports

test_template[name] if {
	some name, [spec, want] in {
		"valid": [fixtures.container({"ports": [{"name": "8-a"}, {"name": ""}]}), []],
		"too long": [fixtures.container({"ports": [{"name": "prometheus-metrics"}]}), ["ports.0.name"]],
		"no letter": [fixtures.container({"ports": [{"name": "80"}]}), ["ports.0.name"]],
	}

	got := invalid_target_ports.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_service[name] if {
	some name, [target, want] in {
		"name": ["http", []],
		"number": [65535, []],
		"unset": [0, []],
		"quoted number": ["8080", ["ports.0.targetPort"]],
		"bad name": ["http_alt", ["ports.0.targetPort"]],
		"too high": [65536, ["ports.0.targetPort"]],
	}
	service := {"apiVersion": "v1", "kind": "Service", "spec": {"ports": [{"targetPort": target}]}}

	got := invalid_target_ports.findings with input.object as service
	fixtures.places(got) == want
}
