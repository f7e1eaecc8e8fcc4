package policy.pdb_min_available_test

import data.lib.fixtures_test as fixtures
import data.policy.pdb_min_available

test_flagged_paths[name] if {
	some name, [fields, others, want] in {
		"every replica": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {"spec": {"replicas": 2}}]],
			{["spec", "minAvailable"]},
		],
		"one to spare": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {"spec": {"replicas": 3}}]],
			set(),
		],
		"shared by two workloads": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {"spec": {"replicas": 2}}], ["StatefulSet", {}]],
			set(),
		],
		"autoscaler keeps more": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {}], ["HorizontalPodAutoscaler", {"spec": {"minReplicas": 3}}]],
			set(),
		],
		"autoscaler keeps fewer": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {"spec": {"replicas": 5}}], ["ScaledObject", {"spec": {"minReplicaCount": 2}}]],
			{["spec", "minAvailable"]},
		],
		"number unknown": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {"spec": {"replicas": 2}}], ["DaemonSet", {}]],
			set(),
		],
		"scaled to zero": [
			{"spec": {"minAvailable": 2, "unhealthyPodEvictionPolicy": "AlwaysAllow"}},
			[["Deployment", {"spec": {"replicas": 0}}]],
			set(),
		],
		"percentage rounds up": [
			{"spec": {"minAvailable": "51%"}},
			[["Deployment", {"spec": {"replicas": 2}}]],
			{["spec", "minAvailable"]},
		],
		"half": [{"spec": {"minAvailable": "50%"}}, [["Deployment", {"spec": {"replicas": 2}}]], set()],
		"all": [{"spec": {"minAvailable": "100%"}}, [], {["spec", "minAvailable"]}],
		"no selector": [{"spec": {"minAvailable": 1, "selector": false}}, [], {["spec", "selector"]}],
	}
	request := fixtures.request(fixtures.build("PodDisruptionBudget", fields), {})
	inventory := fixtures.inventory(others)

	got := pdb_min_available.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
