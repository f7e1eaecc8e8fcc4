package policy.no_disruption_budget_test

import data.lib.fixtures_test as fixtures
import data.policy.no_disruption_budget

test_flagged_paths[name] if {
	some name, [fields, others, want] in {
		"none": [{"spec": {"replicas": 3}}, [], {["spec", "replicas"]}],
		"covered": [{"spec": {"replicas": 3}}, [["PodDisruptionBudget", {"spec": {"maxUnavailable": 1}}]], set()],
		"budget for others": [
			{"spec": {"replicas": 3}},
			[["PodDisruptionBudget", {"spec": {"selector": {"matchLabels": {"app": "bank"}}}}]],
			{["spec", "replicas"]},
		],
		"one replica": [{}, [], set()],
		"replicated by an autoscaler": [
			{},
			[["HorizontalPodAutoscaler", {"spec": {"minReplicas": 2}}]],
			{["spec", "replicas"]},
		],
	}
	request := fixtures.request(fixtures.build("Deployment", fields), {})
	inventory := fixtures.inventory(others)

	got := no_disruption_budget.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
