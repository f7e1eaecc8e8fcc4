package policy.object_generation_test

import data.policy.object_generation

_valid := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "shop"}}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"negative": [{"metadata": {"generation": -1}}, {["metadata", "generation"]}],
		"exported": [{"metadata": {"generation": 4}}, set()],
		"reset by the server": [{"kind": "HorizontalPodAutoscaler", "metadata": {"generation": -1}}, set()],
	}

	got := object_generation.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
