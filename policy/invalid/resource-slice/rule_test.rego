package policy.resource_slice_test

import data.policy.resource_slice

_valid := {
	"apiVersion": "resource.k8s.io/v1",
	"kind": "ResourceSlice",
	"metadata": {"name": "shop"},
	"spec": {"driver": "example.com", "nodeName": "a", "pool": {"name": "a", "resourceSliceCount": 1}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"two ways to its nodes": [{"spec": {"allNodes": true}}, {"spec.allNodes"}],
		"a false attribute": [_device({"attributes": {"shared": {"bool": false}}}), set()],
		"an empty attribute": [_device({"attributes": {"shared": {}}}), {"spec.devices.0.attributes.shared"}],
		"a hyphen in a name": [_device({"capacity": {"gpu-memory": {"value": 1}}}), {"spec.devices.0.capacity.gpu-memory"}],
		"its own node": [_device({"nodeName": "b"}), {"spec.devices.0.nodeName"}],
		"default in range": [_policy({"default": "2Gi", "validRange": {"min": "1Gi", "max": "4Gi", "step": "1Gi"}}), set()],
		"default off the steps": [
			_policy({"default": "1.5Gi", "validRange": {"min": "1Gi", "step": "1Gi"}}),
			{"spec.devices.0.capacity.memory.requestPolicy.default"},
		],
		"value above the capacity": [
			_policy({"default": 1, "validValues": [1, "9Gi"]}),
			{"spec.devices.0.capacity.memory.requestPolicy.validValues.1"},
		],
	}

	got := resource_slice.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}

_device(fields) := {"spec": {"devices": [object.union({"name": "gpu"}, fields)]}}

_policy(policy) := _device({"allowMultipleAllocations": true, "capacity": {"memory": {"value": "8Gi", "requestPolicy": policy}}})
