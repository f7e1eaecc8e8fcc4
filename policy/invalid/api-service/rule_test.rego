package policy.api_service_test

import data.lib.podspec_test as fixtures
import data.policy.api_service

valid := {"group": "a.io", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1000}

test_flagged_paths[name] if {
	some name, [given, want] in {
		"local": [{}, []],
		"other version": [{"version": "v2"}, ["name"]],
		"priority": [{"versionPriority": 1001}, ["versionPriority"]],
		"local with a CA": [{"caBundle": "aGk="}, ["caBundle"]],
		"both ways to trust": [
			{"service": {"name": "a", "namespace": "b"}, "caBundle": "aGk=", "insecureSkipTLSVerify": true},
			["insecureSkipTLSVerify"],
		],
	}
	resource := {"metadata": {"name": "v1.a.io"}, "spec": object.union(valid, given)}

	got := api_service.findings with input.object as resource
	fixtures.places(got) == want
}
