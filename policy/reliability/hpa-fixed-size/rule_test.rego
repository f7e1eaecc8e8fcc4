package policy.hpa_fixed_size_test

import data.lib.fixtures_test as fixtures
import data.policy.hpa_fixed_size

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"equal": [{"spec": {"minReplicas": 8}}, {["spec", "maxReplicas"]}],
		"room to grow": [{"spec": {"minReplicas": 2}}, set()],
		"both one": [{"spec": {"maxReplicas": 1}}, {["spec", "maxReplicas"]}],
	}
	request := fixtures.request(fixtures.build("HorizontalPodAutoscaler", fields), {})

	got := hpa_fixed_size.findings with input as request
	{finding.path | some finding in got} == want
}
