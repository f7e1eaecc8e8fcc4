package policy.admission_policy_test

import data.lib.podspec_test as fixtures
import data.policy.admission_policy

rule := {"operations": ["*"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"]}

valid := {
	"Policy": {"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": "true"}]},
	"PolicyBinding": {"policyName": "a", "validationActions": ["Deny"]},
}

test_flagged_paths[name] if {
	some name, [given, want] in {
		"valid policy": [["Policy", {}], []],
		"nothing to do": [["Policy", {"validations": []}], ["spec"]],
		"no resources": [
			["Policy", {"matchConstraints": {"resourceRules": []}}],
			["matchConstraints.resourceRules"],
		],
		"two lines": [
			["Policy", {"validations": [{"expression": "true", "message": "a\nb"}]}],
			["validations.0.message"],
		],
		"final line break": [["Policy", {"validations": [{"expression": "true", "message": "a\n"}]}], []],
		"reserved word": [
			["Policy", {"variables": [{"name": "namespace", "expression": "1"}]}],
			["variables.0.name"],
		],
		"prefixed key": [
			["Policy", {"auditAnnotations": [{"key": "a/b", "valueExpression": "null"}]}],
			["auditAnnotations.0.key"],
		],
		"valid binding": [["PolicyBinding", {}], []],
		"deny and warn": [["PolicyBinding", {"validationActions": ["Deny", "Warn"]}], ["validationActions"]],
		"no fallback": [["PolicyBinding", {"paramRef": {"name": "a"}}], ["paramRef.parameterNotFoundAction"]],
	}
	resource := {
		"apiVersion": "admissionregistration.k8s.io/v1",
		"kind": concat("", ["ValidatingAdmission", given[0]]),
		"spec": object.union(valid[given[0]], given[1]),
	}

	got := admission_policy.findings with input.object as resource
	fixtures.places(got) == want
}
