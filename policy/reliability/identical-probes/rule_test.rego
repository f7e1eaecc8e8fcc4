package policy.identical_probes_test

import data.lib.fixtures_test as fixtures
import data.policy.identical_probes

test_flagged_paths[name] if {
	some name, [container, want] in {
		"the same": [
			{
				"ports": [{"containerPort": 8080}],
				"livenessProbe": {"httpGet": {"path": "/ready", "port": 8080}},
				"readinessProbe": {"httpGet": {"path": "/ready", "port": 8080}},
			},
			{["spec", "containers", 0, "livenessProbe"]},
		],
		"another path": [
			{
				"ports": [{"containerPort": 8080}],
				"livenessProbe": {"httpGet": {"path": "/alive", "port": 8080}},
				"readinessProbe": {"httpGet": {"path": "/ready", "port": 8080}},
			},
			set(),
		],
		"liveness waits longer": [
			{
				"livenessProbe": {"httpGet": {"path": "/ready", "port": 8080}, "failureThreshold": 10},
				"readinessProbe": {"httpGet": {"path": "/ready", "port": 8080}},
			},
			set(),
		],
		"only one probe": [{"livenessProbe": {"httpGet": {"path": "/ready", "port": 8080}}}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := identical_probes.findings with input as request
	{finding.path | some finding in got} == want
}
