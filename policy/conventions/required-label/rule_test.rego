package policy.required_label_test

import data.lib.fixtures_test as fixtures
import data.policy.required_label

_params := {"value": "", "level": "either", "key": "owner"}

test_flagged_paths[name] if {
	some name, [fields, params, want] in {
		"nowhere": [{}, {}, {["metadata", "labels"]}],
		"on the object": [{"metadata": {"labels": {"owner": "web"}}}, {}, set()],
		"on the template": [{"spec": {"template": {"metadata": {"labels": {"owner": "web"}}}}}, {}, set()],
		"wanted on both": [
			{"metadata": {"labels": {"owner": "web"}}},
			{"level": "both"},
			{["spec", "template", "metadata", "labels"]},
		],
		"negated value": [
			{"metadata": {"labels": {"owner": "web"}}},
			{"value": "!^web$"},
			{["metadata", "labels", "owner"]},
		],
	}
	request := fixtures.request(fixtures.build("Deployment", fields), object.union(_params, params))

	got := required_label.findings with input as request
	{finding.path | some finding in got} == want
}
