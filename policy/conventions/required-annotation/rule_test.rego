package policy.required_annotation_test

import data.lib.fixtures_test as fixtures
import data.policy.required_annotation

_params := {"value": "", "level": "either", "key": "email"}

test_flagged_paths[name] if {
	some name, [judged, params, want] in {
		"nowhere": [["Deployment", {}], {}, {["metadata", "annotations"]}],
		"on the template": [
			["Deployment", {"spec": {"template": {"metadata": {"annotations": {"email": "shop@example.com"}}}}}],
			{},
			set(),
		],
		"on the object": [["Deployment", {"metadata": {"annotations": {"email": "shop@example.com"}}}], {}, set()],
		"wanted on the object": [
			["Deployment", {"spec": {"template": {"metadata": {"annotations": {"email": "shop@example.com"}}}}}],
			{"level": "object"},
			{["metadata", "annotations"]},
		],
		"wanted on the pod": [
			["Deployment", {"metadata": {"annotations": {"email": "shop@example.com"}}}],
			{"level": "pod"},
			{["spec", "template", "metadata", "annotations"]},
		],
		"wanted on both": [
			["Deployment", {}],
			{"level": "both"},
			{["metadata", "annotations"], ["spec", "template", "metadata", "annotations"]},
		],
		"wrong value": [
			["Deployment", {"spec": {"template": {"metadata": {"annotations": {"email": "shop@example.com"}}}}}],
			{"value": "^bank@"},
			{["spec", "template", "metadata", "annotations", "email"]},
		],
		"a Pod is both levels": [["Pod", {}], {"level": "both"}, {["metadata", "annotations"]}],
		"a Service has no pod": [["Service", {}], {"level": "pod"}, set()],
		"a Service has itself": [["Service", {}], {}, {["metadata", "annotations"]}],
		"borrowed template is judged where it stands": [
			["Rollout", {"spec": {"workloadRef": {"name": "shop"}}}],
			{},
			set(),
		],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), object.union(_params, params))

	got := required_annotation.findings with input as request
	{finding.path | some finding in got} == want
}
