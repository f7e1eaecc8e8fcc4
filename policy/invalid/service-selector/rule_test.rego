package policy.service_selector_test

import data.policy.service_selector

_valid := {
	"apiVersion": "v1",
	"kind": "Service",
	"metadata": {"name": "shop"},
	"spec": {"selector": {"version": "1.4.0"}, "ports": [{"port": 80}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"plus in a value": [{"spec": {"selector": {"version": "1.4.0+build7"}}}, {["spec", "selector", "version"]}],
	}

	got := service_selector.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
