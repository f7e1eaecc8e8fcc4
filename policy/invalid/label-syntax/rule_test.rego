package policy.label_syntax_test

import data.policy.label_syntax

_valid := {
	"apiVersion": "v1",
	"kind": "ConfigMap",
	"metadata": {"name": "shop", "labels": {"branch": "feature-login"}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"slash in a value": [
			{"metadata": {"labels": {"branch": "feature/login"}}},
			{["metadata", "labels", "branch"]},
		],
		"colon in a key": [{"metadata": {"labels": {"a:b": "c"}}}, {["metadata", "labels", "a:b"]}],
		"pod template": [
			{
				"apiVersion": "apps/v1",
				"kind": "Deployment",
				"spec": {"template": {"metadata": {"labels": {"a": "-"}}, "spec": {}}},
			},
			{["spec", "template", "metadata", "labels", "a"]},
		],
	}

	got := label_syntax.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
