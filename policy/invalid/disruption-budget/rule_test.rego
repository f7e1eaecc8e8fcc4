package policy.disruption_budget_test

import data.policy.disruption_budget

_valid := {
	"apiVersion": "policy/v1",
	"kind": "PodDisruptionBudget",
	"metadata": {"name": "shop"},
	"spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "shop"}}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"both bounds": [{"spec": {"maxUnavailable": 1}}, {["spec", "maxUnavailable"]}],
		"quoted number": [{"spec": {"minAvailable": "1"}}, {["spec", "minAvailable"]}],
		"all pods": [{"spec": {"minAvailable": "100%"}}, set()],
	}

	got := disruption_budget.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
