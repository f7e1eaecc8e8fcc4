package policy.pod_reference_names_test

import data.lib.podspec_test as fixtures
import data.policy.pod_reference_names

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"serviceAccountName": "web", "serviceAccount": "Old", "nodeName": ""}, []],
		"malformed": [
			{"serviceAccount": "Old", "priorityClassName": "High"},
			["priorityClassName", "serviceAccount"],
		],
		"pull secret twice": [{"imagePullSecrets": [{"name": "a"}, {"name": "a"}]}, ["imagePullSecrets.1.name?"]],
		"empty runtime class": [{"runtimeClassName": ""}, ["runtimeClassName"]],
	}

	got := pod_reference_names.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
