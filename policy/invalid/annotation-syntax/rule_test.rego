package policy.annotation_syntax_test

import data.policy.annotation_syntax

_valid := {
	"apiVersion": "v1",
	"kind": "ConfigMap",
	"metadata": {"name": "shop", "annotations": {"example.com/team-chat": "#shop"}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"two slashes": [
			{"metadata": {"annotations": {"example.com/team/chat": "#shop"}}},
			{["metadata", "annotations", "example.com/team/chat"]},
		],
		"capitals in the prefix": [{"metadata": {"annotations": {"Example.com/a": "b"}}}, set()],
	}

	got := annotation_syntax.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}

test_size_counts_keys_too if {
	annotation_syntax.findings == set() with input.object.metadata.annotations as {"a": sprintf("%262143s", [""])}
	got := annotation_syntax.findings with input.object.metadata.annotations as {"ab": sprintf("%262143s", [""])}
	{finding.path | some finding in got} == {["metadata", "annotations"]}
}
