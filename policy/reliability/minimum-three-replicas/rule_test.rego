package policy.minimum_three_replicas_test

import data.lib.fixtures_test as fixtures
import data.policy.minimum_three_replicas

_params := {"minReplicas": 3}

test_flagged_paths[name] if {
	some name, [judged, others, want] in {
		"two": [["Deployment", {"spec": {"replicas": 2}}], [], {["spec", "replicas"]}],
		"three": [["Deployment", {"spec": {"replicas": 3}}], [], set()],
		"one by default": [["StatefulSet", {}], [], {["spec", "replicas"]}],
		"no replicas in this kind": [["DaemonSet", {}], [], set()],
		"autoscaled": [["Deployment", {}], [["HorizontalPodAutoscaler", {"spec": {"minReplicas": 3}}]], set()],
		"run by a Rollout": [
			["Deployment", {"spec": {"replicas": 0}}],
			[["Rollout", {"spec": {"workloadRef": {"kind": "Deployment", "name": "shop"}}}]],
			set(),
		],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), _params)
	inventory := fixtures.inventory(others)

	got := minimum_three_replicas.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
