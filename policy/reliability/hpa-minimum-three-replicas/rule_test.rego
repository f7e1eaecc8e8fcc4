package policy.hpa_minimum_three_replicas_test

import data.lib.fixtures_test as fixtures
import data.policy.hpa_minimum_three_replicas

_params := {"minReplicas": 3}

test_flagged_paths[name] if {
	some name, [judged, want] in {
		"two": [["HorizontalPodAutoscaler", {"spec": {"minReplicas": 2}}], {["spec", "minReplicas"]}],
		"three": [["HorizontalPodAutoscaler", {"spec": {"minReplicas": 3}}], set()],
		"one by default": [["HorizontalPodAutoscaler", {}], {["spec", "minReplicas"]}],
		"KEDA": [["ScaledObject", {"spec": {"minReplicaCount": 2}}], {["spec", "minReplicaCount"]}],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), _params)

	got := hpa_minimum_three_replicas.findings with input as request
	{finding.path | some finding in got} == want
}
