package policy.cpu_requirements_test

import data.lib.fixtures_test as fixtures
import data.policy.cpu_requirements

_params := {"requirementsType": "request", "lowerBoundMillis": 0, "upperBoundMillis": 0}

test_flagged_paths[name] if {
	some name, [spec, params, want] in {
		"unset": [{}, {}, {["spec", "containers", 0, "resources", "requests", "cpu"]}],
		"set": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"requests": {"cpu": "100m"}}}]},
			{},
			set(),
		],
		"zero": [
			{"containers": [{"resources": {"requests": {"cpu": "0"}}}]},
			{},
			{["spec", "containers", 0, "resources", "requests", "cpu"]},
		],
		"the limit is the default request": [{"containers": [{"resources": {"limits": {"cpu": 1}}}]}, {}, set()],
		"set for the whole pod": [{"resources": {"requests": {"cpu": 1}}}, {}, set()],
		"either amount": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"requests": {"cpu": "100m"}}}]},
			{"requirementsType": "any"},
			{["spec", "containers", 0, "resources", "limits", "cpu"]},
		],
		"on the bound": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"requests": {"cpu": "100m"}}}]},
			{"lowerBoundMillis": 100, "upperBoundMillis": 100},
			{["spec", "containers", 0, "resources", "requests", "cpu"]},
		],
		"no upper bound": [
			{"containers": [{"name": "app", "image": "shop:1.4", "resources": {"requests": {"cpu": "100m"}}}]},
			{"lowerBoundMillis": 50, "upperBoundMillis": null},
			{["spec", "containers", 0, "resources", "requests", "cpu"]},
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), object.union(_params, params))

	got := cpu_requirements.findings with input as request
	{finding.path | some finding in got} == want
}
