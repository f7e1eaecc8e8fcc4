package policy.volume_names_test

import data.lib.podspec_test as fixtures
import data.policy.volume_names

test_template[name] if {
	some name, [spec, want] in {
		"valid": [{"volumes": [{"name": "a"}, {"name": "b"}]}, []],
		"missing": [{"volumes": [{"emptyDir": {}}]}, ["volumes.0.name"]],
		"malformed": [{"volumes": [{"name": "a.b"}]}, ["volumes.0.name"]],
		"repeated": [{"volumes": [{"name": "a"}, {"name": "a"}]}, ["volumes.1.name"]],
	}

	got := volume_names.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
