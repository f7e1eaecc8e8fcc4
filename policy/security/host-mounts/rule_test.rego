package policy.host_mounts_test

import data.lib.fixtures_test as fixtures
import data.policy.host_mounts

_params := {"dirs": ["^/etc$"]}

test_flagged_paths[name] if {
	some name, [spec, params, want] in {
		"system folder": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "host", "mountPath": "/host"}]},
				],
				"volumes": [{"name": "host", "hostPath": {"path": "/etc"}}],
			},
			{},
			{["spec", "containers", 0, "volumeMounts", 0]},
		],
		"one file of it": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "host", "mountPath": "/host"}]},
				],
				"volumes": [{"name": "host", "hostPath": {"path": "/etc/machine-id"}}],
			},
			{},
			set(),
		],
		"trailing slash": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "host", "mountPath": "/host"}]},
				],
				"volumes": [{"name": "host", "hostPath": {"path": "/etc/"}}],
			},
			{},
			{["spec", "containers", 0, "volumeMounts", 0]},
		],
		"never mounted": [{"volumes": [{"name": "host", "hostPath": {"path": "/etc"}}]}, {}, set()],
		"socket": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "host", "mountPath": "/host"}]},
				],
				"volumes": [{"name": "host", "hostPath": {"path": "/var/run/docker.sock"}}],
			},
			{"dirs": ["docker.sock$"]},
			{["spec", "containers", 0, "volumeMounts", 0]},
		],
		"no host path": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "host", "mountPath": "/host"}]},
				],
				"volumes": [{"name": "host", "emptyDir": {}}],
			},
			{},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), object.union(_params, params))

	got := host_mounts.findings with input as request
	{finding.path | some finding in got} == want
}
