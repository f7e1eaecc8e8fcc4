package policy.cluster_admin_role_binding_test

import data.lib.fixtures_test as fixtures
import data.policy.cluster_admin_role_binding

test_flagged_paths[name] if {
	some name, [fields, want] in {
		"cluster-admin": [
			{
				"roleRef": {
					"apiGroup": "rbac.authorization.k8s.io",
					"kind": "ClusterRole",
					"name": "cluster-admin",
				},
				"subjects": [{"kind": "Group", "name": "developers"}],
			},
			{["roleRef", "name"]},
		],
		"view": [
			{
				"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"},
				"subjects": [{"kind": "Group", "name": "developers"}],
			},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("ClusterRoleBinding", fields), {})

	got := cluster_admin_role_binding.findings with input as request
	{finding.path | some finding in got} == want
}
