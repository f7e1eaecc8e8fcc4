package policy.no_liveness_probe_test

import data.lib.fixtures_test as fixtures
import data.policy.no_liveness_probe

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"none": [{}, {["spec", "containers", 0, "livenessProbe"]}],
		"probed": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "livenessProbe": {"exec": {"command": ["/bin/alive"]}}},
				],
			},
			set(),
		],
		"init container": [{"containers": [], "initContainers": [{"name": "setup"}]}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := no_liveness_probe.findings with input as request
	{finding.path | some finding in got} == want
}
