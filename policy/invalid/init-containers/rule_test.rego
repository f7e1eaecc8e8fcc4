package policy.init_containers_test

import data.lib.podspec_test as fixtures
import data.policy.init_containers

test_template[name] if {
	some name, [spec, want] in {
		"sidecar": [{"initContainers": [{"restartPolicy": "Always", "startupProbe": {}}]}, []],
		"probe": [{"initContainers": [{"startupProbe": {}}]}, ["initContainers.0.startupProbe"]],
		"hook": [{"initContainers": [{"restartPolicy": "Never", "lifecycle": {}}]}, ["initContainers.0.lifecycle"]],
	}

	got := init_containers.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_28[name] if {
	some name, [spec, want] in {
		"no sidecars yet": [
			{"initContainers": [{"restartPolicy": "Always", "lifecycle": {}}]},
			["initContainers.0.lifecycle"],
		],
	}

	got := init_containers.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 28
	fixtures.places(got) == want
}
