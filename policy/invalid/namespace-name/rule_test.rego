package policy.namespace_name_test

import data.policy.namespace_name

_valid := {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "shop", "namespace": "shop-prod"}}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"dot": [{"metadata": {"namespace": "shop.prod"}}, {["metadata", "namespace"]}],
		"empty": [{"metadata": {"namespace": ""}}, set()],
	}

	got := namespace_name.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
