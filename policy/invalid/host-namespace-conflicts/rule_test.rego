package policy.host_namespace_conflicts_test

import data.lib.podspec_test as fixtures
import data.policy.host_namespace_conflicts

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"hostUsers": true, "hostPID": true, "shareProcessNamespace": false}, []],
		"shared processes": [{"hostPID": true, "shareProcessNamespace": true}, ["shareProcessNamespace"]],
		"own users": [{"hostUsers": false, "hostNetwork": true, "hostIPC": false}, ["hostNetwork"]],
		"devices": [
			{
				"hostUsers": false,
				"containers": [{"name": "app", "volumeDevices": [{"name": "a"}]}],
			},
			["volumeDevices"],
		],
	}

	got := host_namespace_conflicts.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_32[name] if {
	some name, [spec, want] in {
		"dropped": [{"hostUsers": false, "hostNetwork": true}, []],
	}

	got := host_namespace_conflicts.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 32
	fixtures.places(got) == want
}
