package policy.pdb_max_unavailable_test

import data.lib.fixtures_test as fixtures
import data.policy.pdb_max_unavailable

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"zero": [{"spec": {"maxUnavailable": 0}}, {["spec", "maxUnavailable"]}],
		"one": [{"spec": {"maxUnavailable": 1}}, set()],
		"zero per cent": [{"spec": {"maxUnavailable": "0%"}}, {["spec", "maxUnavailable"]}],
		"a percentage rounds up": [{"spec": {"maxUnavailable": "1%"}}, set()],
	}
	request := fixtures.request(fixtures.build("PodDisruptionBudget", fields), {})

	got := pdb_max_unavailable.findings with input as request
	{finding.path | some finding in got} == want
}
