package policy.resize_policy_test

import data.lib.podspec_test as fixtures
import data.policy.resize_policy

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({"resizePolicy": [{"resourceName": "cpu", "restartPolicy": "RestartContainer"}]}),
			[],
		],
		"incomplete": [
			fixtures.container({"resizePolicy": [{"resourceName": "disk"}]}),
			["resizePolicy.0.resourceName", "resizePolicy.0.restartPolicy"],
		],
		"pod never restarts": [
			{
				"restartPolicy": "Never",
				"containers": [{
					"name": "app",
					"resizePolicy": [{"resourceName": "cpu", "restartPolicy": "RestartContainer"}],
				}],
			},
			["resizePolicy.0.restartPolicy"],
		],
		"init container": [
			{"initContainers": [{"resizePolicy": [{"resourceName": "cpu", "restartPolicy": "RestartContainer"}]}]},
			["initContainers.0.resizePolicy.0.restartPolicy"],
		],
	}

	got := resize_policy.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_32[name] if {
	some name, [spec, want] in {
		"dropped": [fixtures.container({"resizePolicy": [{"resourceName": "disk"}]}), []],
	}

	got := resize_policy.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 32
	fixtures.places(got) == want
}
