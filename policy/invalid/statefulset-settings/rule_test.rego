package policy.statefulset_settings_test

import data.policy.statefulset_settings

_valid := {
	"apiVersion": "apps/v1",
	"kind": "StatefulSet",
	"metadata": {"name": "shop"},
	"spec": {
		"podManagementPolicy": "OrderedReady",
		"selector": {"matchLabels": {"app": "shop"}},
		"template": {
			"metadata": {"labels": {"app": "shop"}},
			"spec": {"containers": [{"name": "app", "image": "shop:1.4"}]},
		},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"unknown policy": [{"spec": {"podManagementPolicy": "Ordered"}}, {["spec", "podManagementPolicy"]}],
		"dot in serviceName": [{"spec": {"serviceName": "shop.prod"}}, {["spec", "serviceName"]}],
		"negative ordinal": [{"spec": {"ordinals": {"start": -1}}}, {["spec", "ordinals", "start"]}],
	}

	got := statefulset_settings.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
