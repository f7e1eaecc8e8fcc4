package policy.limit_range_test

import data.lib.podspec_test as fixtures
import data.policy.limit_range

test_flagged_paths[name] if {
	some name, [given, want] in {
		"equal across units": [
			{"min": {"cpu": "500m"}, "max": {"cpu": 0.5}, "maxLimitRequestRatio": {"cpu": 1}},
			[],
		],
		"min above max": [{"min": {"cpu": 2}, "max": {"cpu": 1}}, ["limits.0.min.cpu"]],
		"request above limit": [
			{"defaultRequest": {"cpu": 2}, "default": {"cpu": 1}},
			["limits.0.defaultRequest.cpu"],
		],
		"device below its max": [
			{"defaultRequest": {"a.io/gpu": 1}, "max": {"a.io/gpu": 2}},
			["limits.0.defaultRequest.a.io/gpu"],
		],
		"ratio below one": [{"maxLimitRequestRatio": {"cpu": "500m"}}, ["limits.0.maxLimitRequestRatio.cpu"]],
		"ratio out of reach": [
			{"min": {"cpu": 1}, "max": {"cpu": 2}, "maxLimitRequestRatio": {"cpu": 3}},
			["limits.0.maxLimitRequestRatio.cpu"],
		],
		"storage of a container": [{"max": {"storage": 1}}, ["limits.0.max.storage"]],
		"default of a pod": [{"type": "Pod", "default": {"cpu": 1}}, ["limits.0.default"]],
		"unbounded claim": [{"type": "PersistentVolumeClaim"}, ["limits.0"]],
		"unknown type": [{"type": "Node"}, ["limits.0.type"]],
	}
	resource := {"spec": {"limits": [object.union({"type": "Container"}, given)]}}

	got := limit_range.findings with input.object as resource
	fixtures.places(got) == want
}
