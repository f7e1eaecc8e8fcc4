package policy.dangling_owner_test

import data.lib.scene_test as scene
import data.policy.dangling_owner

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"metadata": {"ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": "cart"}]}},
			{},
			set(),
		],
		"a node": [
			{"metadata": {"ownerReferences": [{"apiVersion": "v1", "kind": "Node", "name": "a"}]}},
			{},
			set(),
		],
		"absent": [
			{"metadata": {"ownerReferences": [{"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "db"}]}},
			{},
			{`warning metadata.ownerReferences.0.name: ReplicaSet "db" is not in namespace "shop"`},
		],
	}
	request := scene.request("v1", "ConfigMap", fields)
	inventory := scene.inventory(more)

	got := dangling_owner.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
