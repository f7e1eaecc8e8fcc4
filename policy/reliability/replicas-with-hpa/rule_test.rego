package policy.replicas_with_hpa_test

import data.lib.fixtures_test as fixtures
import data.policy.replicas_with_hpa

test_flagged_paths[name] if {
	some name, [fields, others, want] in {
		"fixed": [{"spec": {"replicas": 3}}, [["HorizontalPodAutoscaler", {}]], {["spec", "replicas"]}],
		"left to the autoscaler": [{}, [["HorizontalPodAutoscaler", {}]], set()],
		"KEDA": [{"spec": {"replicas": 3}}, [["ScaledObject", {}]], {["spec", "replicas"]}],
		"no autoscaler": [{"spec": {"replicas": 3}}, [], set()],
	}
	request := fixtures.request(fixtures.build("Deployment", fields), {})
	inventory := fixtures.inventory(others)

	got := replicas_with_hpa.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
