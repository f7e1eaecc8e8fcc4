package policy.tolerations_test

import data.lib.podspec_test as fixtures
import data.policy.tolerations

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{"tolerations": [
				{"operator": "Exists"},
				{"key": "a", "effect": "NoExecute", "tolerationSeconds": 0},
			]},
			[],
		],
		"no key": [{"tolerations": [{"effect": "NoSchedule"}]}, ["tolerations.0.key"]],
		"needless value": [{"tolerations": [{"operator": "Exists", "value": "a"}]}, ["tolerations.0.value"]],
		"unknown words": [
			{"tolerations": [{"key": "a", "operator": "In", "effect": "noSchedule"}]},
			["tolerations.0.effect", "tolerations.0.operator"],
		],
		"seconds": [{"tolerations": [{"key": "a", "tolerationSeconds": 0}]}, ["tolerations.0.tolerationSeconds"]],
	}

	got := tolerations.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_annotations[name] if {
	some name, [spec, annotations, want] in {
		"valid": [{}, {"scheduler.alpha.kubernetes.io/tolerations": "[{\"Key\": \"a\"}]"}, []],
		"invalid": [
			{},
			{"scheduler.alpha.kubernetes.io/tolerations": "[{}]"},
			["annotations.scheduler.alpha.kubernetes.io/tolerations"],
		],
	}

	got := tolerations.findings with input.object as fixtures.annotated("Deployment", spec, annotations)
	fixtures.places(got) == want
}
