package policy.lease_settings_test

import data.policy.lease_settings

_valid := {
	"apiVersion": "coordination.k8s.io/v1",
	"kind": "Lease",
	"metadata": {"name": "shop"},
	"spec": {"leaseDurationSeconds": 15},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no duration": [{"spec": {"leaseDurationSeconds": 0}}, {["spec", "leaseDurationSeconds"]}],
		"negative": [{"spec": {"leaseTransitions": -1}}, {["spec", "leaseTransitions"]}],
	}

	got := lease_settings.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
