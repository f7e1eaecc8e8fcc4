package policy.memory_requirements_test

import data.lib.fixtures_test as fixtures
import data.policy.memory_requirements

_params := {"requirementsType": "limit", "lowerBoundMB": 0, "upperBoundMB": 0}

test_flagged_paths[name] if {
	some name, [spec, params, want] in {
		"unset": [{}, {}, {["spec", "containers", 0, "resources", "limits", "memory"]}],
		"set": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"limits": {"memory": "1Gi"}}}]},
			{},
			set(),
		],
		"only a request": [
			{"containers": [{"resources": {"requests": {"memory": "1Gi"}}}]},
			{},
			{["spec", "containers", 0, "resources", "limits", "memory"]},
		],
		"ephemeral containers cannot have one": [
			{"containers": [], "ephemeralContainers": [{"name": "debug"}]},
			{},
			set(),
		],
		"in the range": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"limits": {"memory": "1Gi"}}}]},
			{"lowerBoundMB": 1024, "upperBoundMB": 2048},
			{["spec", "containers", 0, "resources", "limits", "memory"]},
		],
		"above the range": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"limits": {"memory": "1Gi"}}}]},
			{"upperBoundMB": 1023},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), object.union(_params, params))

	got := memory_requirements.findings with input as request
	{finding.path | some finding in got} == want
}
