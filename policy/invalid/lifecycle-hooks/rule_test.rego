package policy.lifecycle_hooks_test

import data.lib.podspec_test as fixtures
import data.policy.lifecycle_hooks

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({
				"lifecycle": {"preStop": {"sleep": {"seconds": 30}}, "postStart": {"sleep": {}}},
			}),
			[],
		],
		"no action": [fixtures.container({"lifecycle": {"preStop": {}}}), ["lifecycle.preStop"]],
		"no port": [
			fixtures.container({"lifecycle": {"postStart": {"httpGet": {}}}}),
			["lifecycle.postStart.httpGet.port"],
		],
		"long sleep": [
			fixtures.container({"lifecycle": {"preStop": {"sleep": {"seconds": 31}}}}),
			["lifecycle.preStop.sleep.seconds"],
		],
	}

	got := lifecycle_hooks.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_32[name] if {
	some name, [spec, want] in {
		"zero sleep": [
			fixtures.container({"lifecycle": {"preStop": {"sleep": {"seconds": 0}}}}),
			["lifecycle.preStop.sleep.seconds"],
		],
	}

	got := lifecycle_hooks.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 32
	fixtures.places(got) == want
}
