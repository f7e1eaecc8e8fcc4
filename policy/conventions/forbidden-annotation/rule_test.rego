package policy.forbidden_annotation_test

import data.lib.fixtures_test as fixtures
import data.policy.forbidden_annotation

_params := {"value": "", "level": "either", "key": "^debug$"}

test_flagged_paths[name] if {
	some name, [fields, params, want] in {
		"on the template": [
			{"spec": {"template": {"metadata": {"annotations": {"debug": "true"}}}}},
			{},
			{["spec", "template", "metadata", "annotations", "debug"]},
		],
		"nowhere": [{}, {}, set()],
		"on the object": [
			{"metadata": {"annotations": {"debug": "true"}}},
			{},
			{["metadata", "annotations", "debug"]},
		],
		"forbidden on the object alone": [
			{"spec": {"template": {"metadata": {"annotations": {"debug": "true"}}}}},
			{"level": "object"},
			set(),
		],
		"forbidden on the pod alone": [{"metadata": {"annotations": {"debug": "true"}}}, {"level": "pod"}, set()],
		"another value": [{"metadata": {"annotations": {"debug": "true"}}}, {"value": "false"}, set()],
	}
	request := fixtures.request(fixtures.build("Deployment", fields), object.union(_params, params))

	got := forbidden_annotation.findings with input as request
	{finding.path | some finding in got} == want
}
