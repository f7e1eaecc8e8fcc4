package policy.device_taint_rule_test

import data.policy.device_taint_rule

_valid := {
	"apiVersion": "resource.k8s.io/v1",
	"kind": "DeviceTaintRule",
	"metadata": {"name": "shop"},
	"spec": {"taint": {"key": "repair", "effect": "None"}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no effect": [{"spec": {"taint": {"effect": ""}}}, {"spec.taint.effect"}],
		"empty pool": [{"spec": {"deviceSelector": {"pool": ""}}}, {"spec.deviceSelector.pool"}],
	}

	got := device_taint_rule.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}
