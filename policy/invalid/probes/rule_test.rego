package policy.probes_test

import data.lib.podspec_test as fixtures
import data.policy.probes

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({
				"readinessProbe": {"grpc": {"port": 80}, "successThreshold": 2, "periodSeconds": 0},
			}),
			[],
		],
		"no action": [fixtures.container({"startupProbe": {"periodSeconds": 5}}), ["startupProbe"]],
		"two actions": [
			fixtures.container({"startupProbe": {"exec": {"command": ["a"]}, "tcpSocket": {"port": 80}}}),
			["startupProbe.tcpSocket"],
		],
		"no command": [
			fixtures.container({"startupProbe": {"exec": {"command": []}}}),
			["startupProbe.exec.command"],
		],
		"quoted port": [
			fixtures.container({"livenessProbe": {"httpGet": {"port": "80"}}}),
			["livenessProbe.httpGet.port"],
		],
		"negative": [
			fixtures.container({"livenessProbe": {"tcpSocket": {"port": 80}, "timeoutSeconds": -1}}),
			["livenessProbe.timeoutSeconds"],
		],
		"several successes": [
			fixtures.container({"livenessProbe": {"tcpSocket": {"port": 80}, "successThreshold": 2}}),
			["livenessProbe.successThreshold"],
		],
		"grace period": [
			fixtures.container({
				"readinessProbe": {"tcpSocket": {"port": 80}, "terminationGracePeriodSeconds": 0},
			}),
			["readinessProbe.terminationGracePeriodSeconds"],
		],
		"left to init-containers": [{"initContainers": [{"startupProbe": {}}]}, []],
	}

	got := probes.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
