package policy.device_class_test

import data.policy.device_class

_valid := {
	"apiVersion": "resource.k8s.io/v1",
	"kind": "DeviceClass",
	"metadata": {"name": "shop"},
	"spec": {"selectors": [{"cel": {"expression": "true"}}]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"empty selector": [{"spec": {"selectors": [{}]}}, {"spec.selectors.0.cel"}],
		"parameters are a list": [
			{"spec": {"config": [{"opaque": {"driver": "example.com", "parameters": [1]}}]}},
			{"spec.config.0.opaque.parameters"},
		],
		"reserved name": [{"spec": {"extendedResourceName": "kubernetes.io/gpu"}}, {"spec.extendedResourceName"}],
	}

	got := device_class.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}
