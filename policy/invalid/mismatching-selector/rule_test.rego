package policy.mismatching_selector_test

import data.policy.mismatching_selector

_valid := {
	"apiVersion": "apps/v1",
	"kind": "Deployment",
	"metadata": {"name": "shop"},
	"spec": {
		"selector": {"matchLabels": {"app": "shop"}},
		"template": {
			"metadata": {"labels": {"app": "shop"}},
			"spec": {"containers": [{"name": "app", "image": "shop:1.4"}]},
		},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"other value": [
			{"spec": {"selector": {"matchLabels": {"app": "store"}}}},
			{["spec", "selector", "matchLabels", "app"]},
		],
		"more labels on the pods": [{"spec": {"template": {"metadata": {"labels": {"tier": "web"}}}}}, set()],
		"excluded": [
			{"spec": {"selector": {"matchExpressions": [{"key": "app", "operator": "DoesNotExist"}]}}},
			{["spec", "selector", "matchExpressions", 0]},
		],
		"malformed": [
			{"spec": {"selector": {"matchExpressions": [{"key": "app", "operator": "In"}]}}},
			{["spec", "selector", "matchExpressions", 0, "values"]},
		],
		"borrowed template": [
			{"kind": "Rollout", "spec": {"workloadRef": {}, "selector": {"matchLabels": {"a": "b"}}}},
			set(),
		],
	}

	got := mismatching_selector.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}

test_missing_selector[name] if {
	some name, [version, kind, want] in {
		"required": ["apps/v1", "Deployment", {["spec", "selector"]}],
		"removed version": ["extensions/v1beta1", "Deployment", set()],
		"taken from the template": ["v1", "ReplicationController", set()],
		"written by the server": ["batch/v1", "Job", set()],
	}
	workload := {"apiVersion": version, "kind": kind, "spec": {"template": _valid.spec.template}}

	got := mismatching_selector.findings with input.object as workload
	{finding.path | some finding in got} == want
}
