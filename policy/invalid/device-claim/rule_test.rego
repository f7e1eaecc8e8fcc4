package policy.device_claim_test

import data.policy.device_claim

_valid := {
	"apiVersion": "resource.k8s.io/v1",
	"kind": "ResourceClaim",
	"metadata": {"name": "shop"},
	"spec": {"devices": {"requests": [{"name": "gpu", "firstAvailable": [{"name": "big", "deviceClassName": "gpu"}]}]}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"no class": [_devices({"requests": [{"name": "gpu"}]}), {"spec.devices.requests.0"}],
		"a count of all": [
			_devices({"requests": [{"name": "a", "exactly": {"deviceClassName": "gpu", "allocationMode": "All", "count": 2}}]}),
			{"spec.devices.requests.0.exactly.count"},
		],
		"v1beta1": [
			object.union({"apiVersion": "resource.k8s.io/v1beta1"}, _devices({"requests": [{"name": "a", "deviceClassName": "gpu"}]})),
			set(),
		],
		"an alternative by name": [
			_devices({"constraints": [{"requests": ["gpu/big"], "matchAttribute": "example.com/numa"}]}),
			set(),
		],
		"another request": [
			_devices({"constraints": [{"requests": ["nic"], "matchAttribute": "example.com/numa"}]}),
			{"spec.devices.constraints.0.requests.0"},
		],
		"attribute without a domain": [
			_devices({"constraints": [{"matchAttribute": "numa"}]}),
			{"spec.devices.constraints.0.matchAttribute"},
		],
		"named template": [{"kind": "ResourceClaimTemplate", "spec": {"metadata": {"name": "gpu"}}}, {"spec.metadata.name"}],
	}

	got := device_claim.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}

_devices(devices) := {"spec": {"devices": devices}}
