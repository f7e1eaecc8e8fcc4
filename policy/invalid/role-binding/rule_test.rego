package policy.role_binding_test

import data.policy.role_binding

_valid := {
	"apiVersion": "rbac.authorization.k8s.io/v1",
	"kind": "ClusterRoleBinding",
	"metadata": {"name": "shop"},
	"roleRef": {"kind": "ClusterRole", "name": "view"},
	"subjects": [{"kind": "ServiceAccount", "name": "shop", "namespace": "shop"}],
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no namespace": [
			{"subjects": [{"kind": "ServiceAccount", "name": "shop"}]},
			{["subjects", 0, "namespace"]},
		],
		"no namespace in a RoleBinding": [
			{"kind": "RoleBinding", "subjects": [{"kind": "ServiceAccount", "name": "shop"}]},
			set(),
		],
		"Role": [{"roleRef": {"kind": "Role"}}, {["roleRef", "kind"]}],
		"wrong group": [
			{"subjects": [{"kind": "User", "name": "a", "apiGroup": "v1"}]},
			{["subjects", 0, "apiGroup"]},
		],
	}

	got := role_binding.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
