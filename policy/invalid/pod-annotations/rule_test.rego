package policy.pod_annotations_test

import data.lib.podspec_test as fixtures
import data.policy.pod_annotations

test_template_annotations[name] if {
	some name, [spec, annotations, want] in {
		"valid": [{}, {"container.apparmor.security.beta.kubernetes.io/app": "unconfined"}, []],
		"no such container": [
			{},
			{"container.apparmor.security.beta.kubernetes.io/web": "unconfined"},
			["annotations.container.apparmor.security.beta.kubernetes.io/web"],
		],
		"unknown profile": [
			{},
			{"seccomp.security.alpha.kubernetes.io/pod": "default"},
			["annotations.seccomp.security.alpha.kubernetes.io/pod"],
		],
		"old name of the default": [
			{"securityContext": {"seccompProfile": {"type": "RuntimeDefault"}}},
			{"seccomp.security.alpha.kubernetes.io/pod": "docker/default"},
			[],
		],
		"contradiction": [
			{"securityContext": {"appArmorProfile": {"type": "RuntimeDefault"}}},
			{"container.apparmor.security.beta.kubernetes.io/app": "unconfined"},
			["annotations.container.apparmor.security.beta.kubernetes.io/app"],
		],
		"deletion cost": [
			{},
			{"controller.kubernetes.io/pod-deletion-cost": "+1"},
			["annotations.controller.kubernetes.io/pod-deletion-cost"],
		],
		"mirror": [{}, {"kubernetes.io/config.mirror": "a"}, ["annotations.kubernetes.io/config.mirror"]],
	}

	got := pod_annotations.findings with input.object as fixtures.annotated("Deployment", spec, annotations)
	fixtures.places(got) == want
}

test_bare_pod_annotations[name] if {
	some name, [spec, annotations, want] in {
		"overrides the pod": [
			{"securityContext": {"appArmorProfile": {"type": "RuntimeDefault"}}},
			{"container.apparmor.security.beta.kubernetes.io/app": "unconfined"},
			[],
		],
	}

	got := pod_annotations.findings with input.object as fixtures.annotated("Pod", spec, annotations)
	fixtures.places(got) == want
}
