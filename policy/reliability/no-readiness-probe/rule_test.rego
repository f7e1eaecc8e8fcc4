package policy.no_readiness_probe_test

import data.lib.fixtures_test as fixtures
import data.policy.no_readiness_probe

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"none": [{}, {["spec", "containers", 0, "readinessProbe"]}],
		"probed": [
			{
				"containers": [
					{"name": "app", "image": "shop:1.4", "readinessProbe": {"exec": {"command": ["/bin/ready"]}}},
				],
			},
			set(),
		],
		"init container": [{"containers": [], "initContainers": [{"name": "setup"}]}, set()],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), {})

	got := no_readiness_probe.findings with input as request
	{finding.path | some finding in got} == want
}
