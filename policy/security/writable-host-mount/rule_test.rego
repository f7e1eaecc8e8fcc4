package policy.writable_host_mount_test

import data.lib.fixtures_test as fixtures
import data.policy.writable_host_mount

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"writable": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "logs", "mountPath": "/logs"}]},
				],
				"volumes": [{"name": "logs", "hostPath": {"path": "/var/log"}}],
			},
			{["spec", "containers", 0, "volumeMounts", 0, "readOnly"]},
		],
		"read-only": [
			{
				"containers": [
					{
						"name": "app",
						"image": "shop:1.4",
						"volumeMounts": [{"name": "logs", "mountPath": "/logs", "readOnly": true}],
					},
				],
				"volumes": [{"name": "logs", "hostPath": {"path": "/var/log"}}],
			},
			set(),
		],
		"no host path": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "volumeMounts": [{"name": "logs", "mountPath": "/logs"}]},
				],
				"volumes": [{"name": "logs", "emptyDir": {}}],
			},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := writable_host_mount.findings with input as request
	{finding.path | some finding in got} == want
}
