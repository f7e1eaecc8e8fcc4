package policy.unsafe_proc_mount_test

import data.lib.fixtures_test as fixtures
import data.policy.unsafe_proc_mount

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"unmasked": [
			{
				"hostUsers": false,
				"containers": [{"name": "app", "image": "shop:1.4", "securityContext": {"procMount": "Unmasked"}}],
			},
			{["spec", "containers", 0, "securityContext", "procMount"]},
		],
		"masked": [
			{"containers": [{"name": "app", "image": "shop:1.4", "securityContext": {"procMount": "Default"}}]},
			set(),
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := unsafe_proc_mount.findings with input as request
	{finding.path | some finding in got} == want
}
