package policy.argo_application_test

import data.lib.scene_test as scene
import data.policy.argo_application

_spec := {"project": "default", "source": {}, "destination": {"name": "in-cluster"}}

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"whole": [_spec, set()],
		"no project": [object.remove(_spec, ["project"]), {["spec", "project"]}],
		"no source": [object.remove(_spec, ["source"]), {["spec", "source"]}],
		"no cluster": [object.union(_spec, {"destination": {"name": ""}}), {["spec", "destination"]}],
		"two clusters": [object.union(_spec, {"destination": {"server": "https://a.example"}}), {["spec", "destination"]}],
	}
	request := scene.request("argoproj.io/v1alpha1", "Application", {"spec": spec})

	got := argo_application.findings with input as request
	{finding.path | some finding in got} == want
}
