package policy.dangling_rolebinding_test

import data.lib.scene_test as scene
import data.policy.dangling_rolebinding

test_findings[name] if {
	some name, [fields, more, want] in {
		"built-in role": [{"roleRef": {"kind": "ClusterRole", "name": "system:auth-delegator"}}, {}, set()],
		"people": [{"subjects": [{"kind": "User", "name": "ci"}, {"kind": "Group", "name": "ci"}]}, {}, set()],
		"other kind": [
			{"roleRef": {"kind": "ClusterRole", "name": "reader"}},
			{"rbac.authorization.k8s.io/v1": {"Role": {"reader": {}}}},
			{`roleRef.name: ClusterRole "reader" is not in the set; the nearest is Role "reader" in namespace "shop", of another kind`},
		],
		"a component that is not installed": [
			{"subjects": [{"kind": "ServiceAccount", "name": each} | some each in ["cart", "till", "optional"]]},
			{"v1": {"ServiceAccount": {"cart": {}, "till": {}}}},
			set(),
		],
		"other namespace": [
			{"subjects": [{"kind": "ServiceAccount", "name": "cart", "namespace": "store"}]},
			{},
			{`warning subjects.0.name: ServiceAccount "cart" is not in namespace "store"; the nearest is ServiceAccount "cart" in namespace "shop"`},
		],
	}
	request := scene.request("rbac.authorization.k8s.io/v1", "RoleBinding", fields)
	inventory := scene.inventory(more)

	got := dangling_rolebinding.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}
