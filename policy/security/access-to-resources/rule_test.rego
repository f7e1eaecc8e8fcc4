package policy.access_to_resources_test

import data.lib.fixtures_test as fixtures
import data.policy.access_to_resources

_params := {"resources": ["^secrets$"], "verbs": ["^get$"], "apiGroups": [], "flagRolesNotFound": false}

_cases := {
	"secrets": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[["Role", {"rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]}]}]],
		{},
		{["roleRef", "name"]},
	],
	"another resource": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[["Role", {"rules": [{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["get"]}]}]],
		{},
		set(),
	],
	"another verb": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[["Role", {"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["list"]}]}]],
		{},
		set(),
	],
	"wildcards": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[["Role", {"rules": [{"apiGroups": [""], "resources": ["*"], "verbs": ["*"]}]}]],
		{},
		{["roleRef", "name"]},
	],
	"wildcard in another group": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[["Role", {"rules": [{"apiGroups": ["example.com"], "resources": ["*"], "verbs": ["*"]}]}]],
		{"apiGroups": [""]},
		set(),
	],
	"ClusterRole": [
		{"roleRef": {"kind": "ClusterRole", "name": "shop"}},
		[["ClusterRole", {"rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]}]}]],
		{},
		{["roleRef", "name"]},
	],
	"aggregated": [
		{"roleRef": {"kind": "ClusterRole", "name": "shop"}},
		[
			["ClusterRole", {"aggregationRule": {"clusterRoleSelectors": [{"matchLabels": {"part": "shop"}}]}}],
			[
				"ClusterRole",
				{
					"rules": [{"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]}],
					"metadata": {"name": "part", "labels": {"part": "shop"}},
				},
			],
		],
		{},
		{["roleRef", "name"]},
	],
	"role not in the set": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[],
		{},
		set(),
	],
	"reported on request": [
		{"roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": "shop"}},
		[],
		{"flagRolesNotFound": true},
		{["roleRef", "name"]},
	],
}

test_flagged_paths[name] if {
	some name, [fields, others, params, want] in _cases
	request := fixtures.request(fixtures.build("RoleBinding", fields), object.union(_params, params))
	inventory := fixtures.inventory(others)

	got := access_to_resources.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
