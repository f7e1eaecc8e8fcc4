package policy.no_read_only_root_fs_test

import data.lib.fixtures_test as fixtures
import data.policy.no_read_only_root_fs

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"unset": [{}, {["spec", "containers", 0, "securityContext", "readOnlyRootFilesystem"]}],
		"read-only": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "securityContext": {"readOnlyRootFilesystem": true}},
				],
			},
			set(),
		],
		"switched off": [
			{"containers": [{"securityContext": {"readOnlyRootFilesystem": false}}]},
			{["spec", "containers", 0, "securityContext", "readOnlyRootFilesystem"]},
		],
		"Windows": [{"os": {"name": "windows"}}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := no_read_only_root_fs.findings with input as request
	{finding.path | some finding in got} == want
}
