package policy.exposed_services_test

import data.lib.fixtures_test as fixtures
import data.policy.exposed_services

_params := {"forbiddenServiceTypes": ["NodePort", "LoadBalancer"]}

test_flagged_paths[name] if {
	some name, [fields, params, want] in {
		"node port": [{"spec": {"type": "NodePort"}}, {}, {["spec", "type"]}],
		"cluster IP": [{"spec": {"type": "ClusterIP"}}, {}, set()],
		"case is ignored": [
			{"spec": {"type": "NodePort"}},
			{"forbiddenServiceTypes": ["nodeport"]},
			{["spec", "type"]},
		],
	}
	request := fixtures.request(fixtures.build("Service", fields), object.union(_params, params))

	got := exposed_services.findings with input as request
	{finding.path | some finding in got} == want
}
