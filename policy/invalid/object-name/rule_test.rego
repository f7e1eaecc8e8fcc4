package policy.object_name_test

import data.policy.object_name

_valid := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "shop-settings"}}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"underscore": [{"metadata": {"name": "shop_settings"}}, {["metadata", "name"]}],
		"missing": [{"metadata": {"name": ""}}, {["metadata", "name"]}],
		"generated": [{"metadata": {"name": "", "generateName": "shop-"}}, set()],
		"bad prefix": [{"metadata": {"name": "", "generateName": "shop_-"}}, {["metadata", "generateName"]}],
		"dot in a Namespace": [{"kind": "Namespace", "metadata": {"name": "a.b"}}, {["metadata", "name"]}],
		"colon in a Role": [
			{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "a:b"}},
			set(),
		],
		"custom kind called Role": [
			{"apiVersion": "example.com/v1", "kind": "Role", "metadata": {"name": "a:b"}},
			{["metadata", "name"]},
		],
		"Service starts with a digit": [{"kind": "Service", "metadata": {"name": "3scale"}}, set()],
	}

	got := object_name.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}

test_older_servers_want_a_letter_first_in_a_service if {
	got := object_name.findings with input.object as {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "3scale"}}
		with data.lib.settings.kubernetes_minor as 35
	{finding.path | some finding in got} == {["metadata", "name"]}
}

test_configuration_file_needs_no_name if {
	object_name.findings == set() with input.object as {"apiVersion": "kind.x-k8s.io/v1alpha4", "kind": "Cluster"}
}
