package policy.finalizers_test

import data.policy.finalizers

_valid := {
	"apiVersion": "v1",
	"kind": "ConfigMap",
	"metadata": {"name": "shop", "finalizers": ["example.com/clean-up"]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no domain": [{"metadata": {"finalizers": ["clean-up"]}}, {["metadata", "finalizers", 0]}],
		"no domain on a custom kind": [
			{"apiVersion": "example.com/v1", "metadata": {"finalizers": ["clean-up"]}},
			set(),
		],
		"contradictory": [
			{"metadata": {"finalizers": ["orphan", "foregroundDeletion"]}},
			{["metadata", "finalizers"]},
		],
		"in a Namespace's spec": [
			{"kind": "Namespace", "spec": {"finalizers": ["kubernetes", "a"]}},
			{["spec", "finalizers", 1]},
		],
	}

	got := finalizers.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
