package policy.flow_schema_test

import data.policy.flow_schema

_valid := {
	"apiVersion": "flowcontrol.apiserver.k8s.io/v1",
	"kind": "FlowSchema",
	"metadata": {"name": "shop"},
	"spec": {"priorityLevelConfiguration": {"name": "low"}},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"first place": [{"spec": {"matchingPrecedence": 1}}, {"spec.matchingPrecedence"}],
		"fixed name": [{"metadata": {"name": "catch-all"}}, {"spec"}],
		"path prefix": [_asking("nonResourceRules", {"verbs": ["get"], "nonResourceURLs": ["/metrics/*"]}), set()],
		"inner star": [
			_asking("nonResourceRules", {"verbs": ["get"], "nonResourceURLs": ["/a*"]}),
			{"spec.rules.0.nonResourceRules.0.nonResourceURLs.0"},
		],
		"star and verb": [
			_asking("nonResourceRules", {"verbs": ["*", "get"], "nonResourceURLs": ["*"]}),
			{"spec.rules.0.nonResourceRules.0.verbs"},
		],
		"no scope": [
			_asking("resourceRules", {"verbs": ["get"], "apiGroups": [""], "resources": ["pods"]}),
			{"spec.rules.0.resourceRules.0.namespaces"},
		],
	}

	got := flow_schema.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}

_asking(list, rule) := {"spec": {"rules": [{"subjects": [{"kind": "User", "user": {"name": "ci"}}], list: [rule]}]}}
