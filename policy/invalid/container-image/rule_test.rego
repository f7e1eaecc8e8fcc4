package policy.container_image_test

import data.lib.podspec_test as fixtures
import data.policy.container_image

test_template[name] if {
	some name, [spec, want] in {
		"valid": [fixtures.container({"imagePullPolicy": ""}), []],
		"no image": [fixtures.container({"image": ""}), ["image"]],
		"padded": [fixtures.container({"image": "app:1 "}), ["image?"]],
		"pull policy": [fixtures.container({"imagePullPolicy": "always"}), ["imagePullPolicy"]],
	}

	got := container_image.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_bare_pod[name] if {
	some name, [spec, want] in {
		"padded": [fixtures.container({"image": " app:1"}), ["image"]],
	}

	got := container_image.findings with input.object as fixtures.workload("Pod", spec)
	fixtures.places(got) == want
}
