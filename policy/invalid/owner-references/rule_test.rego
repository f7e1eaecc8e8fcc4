package policy.owner_references_test

import data.policy.owner_references

_valid := {
	"apiVersion": "v1",
	"kind": "ConfigMap",
	"metadata": {
		"name": "shop",
		"ownerReferences": [{
			"apiVersion": "apps/v1",
			"kind": "Deployment",
			"name": "shop",
			"uid": "5f0c6a52-3c1e-4b7a-9d55-0e6c2f1b8a90",
		}],
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no uid": [
			{"metadata": {"ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "shop"}]}},
			{["metadata", "ownerReferences", 0, "uid"]},
		],
		"Event": [
			{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Event", "name": "a", "uid": "a"}]}},
			{["metadata", "ownerReferences", 0]},
		],
		"two controllers": [
			{"metadata": {"ownerReferences": [
				{"apiVersion": "v1", "kind": "A", "name": "a", "uid": "a", "controller": true},
				{"apiVersion": "v1", "kind": "A", "name": "b", "uid": "b", "controller": true},
			]}},
			{["metadata", "ownerReferences", 1, "controller"]},
		],
	}

	got := owner_references.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
