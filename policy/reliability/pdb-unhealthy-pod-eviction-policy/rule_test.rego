package policy.pdb_unhealthy_pod_eviction_policy_test

import data.lib.fixtures_test as fixtures
import data.policy.pdb_unhealthy_pod_eviction_policy

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"unset": [{"spec": {"maxUnavailable": 1}}, {["spec", "unhealthyPodEvictionPolicy"]}],
		"set": [{"spec": {"maxUnavailable": 1, "unhealthyPodEvictionPolicy": "AlwaysAllow"}}, set()],
	}
	request := fixtures.request(fixtures.build("PodDisruptionBudget", fields), {})

	got := pdb_unhealthy_pod_eviction_policy.findings with input as request
	{finding.path | some finding in got} == want
}
