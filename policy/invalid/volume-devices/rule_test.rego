package policy.volume_devices_test

import data.lib.podspec_test as fixtures
import data.policy.volume_devices

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"volumes": [{"name": "a", "ephemeral": {}}],
				"containers": [{"name": "app", "volumeDevices": [{"name": "a", "devicePath": "/a"}]}],
			},
			[],
		],
		"no volume": [
			fixtures.container({"volumeDevices": [{"name": "a", "devicePath": "/a/.."}]}),
			["volumeDevices.0.devicePath", "volumeDevices.0.name"],
		],
		"no claim": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{"name": "app", "volumeDevices": [{"name": "a", "devicePath": "/a"}]}],
			},
			["volumeDevices.0.name"],
		],
		"mounted too": [
			{
				"volumes": [{"name": "a", "ephemeral": {}}],
				"containers": [{
					"name": "app",
					"volumeDevices": [{"name": "a", "devicePath": "/a"}],
					"volumeMounts": [{"name": "a"}],
				}],
			},
			["volumeDevices.0.name"],
		],
	}

	got := volume_devices.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
