package policy.resource_quota_test

import data.lib.podspec_test as fixtures
import data.policy.resource_quota

test_flagged_paths[name] if {
	some name, [given, want] in {
		"valid": [{"hard": {"requests.cpu": "500m", "count/jobs.batch": 3, "requests.hugepages-2Mi": "1Mi"}}, []],
		"unknown name": [{"hard": {"storage": "1Gi"}}, ["hard.storage"]],
		"negative": [{"hard": {"cpu": -1}}, ["hard.cpu"]],
		"part of an object": [
			{"hard": {"pods": 1.5, "count/jobs.batch": "500m"}},
			["hard.count/jobs.batch", "hard.pods"],
		],
		"untracked": [{"hard": {"cpu": 1, "count/pods": 1}, "scopes": ["BestEffort", "Terminating"]}, ["hard.cpu"]],
		"opposites": [{"scopes": ["Terminating", "NotTerminating"]}, ["scopes"]],
		"unknown scope": [{"scopes": ["Burstable"]}, ["scopes.0"]],
		"operator": [
			{"scopeSelector": {"matchExpressions": [{"scopeName": "BestEffort", "operator": "DoesNotExist"}]}},
			["scopeSelector.matchExpressions.0.operator"],
		],
	}
	resource := {"spec": given}

	got := resource_quota.findings with input.object as resource
	fixtures.places(got) == want
}
