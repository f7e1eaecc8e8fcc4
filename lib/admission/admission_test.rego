package lib.admission_test

import data.lib.admission
import data.lib.podspec_test as fixtures

valid := {"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]}

test_rules[name] if {
	some name, [given, want] in {
		"core group": [{}, []],
		"no operations": [{"operations": []}, ["0.operations"]],
		"lower-case operation": [{"operations": ["create"]}, ["0.operations.0"]],
		"wildcard and a group": [{"apiGroups": ["*", "apps"]}, ["0.apiGroups"]],
		"empty version": [{"apiVersions": [""]}, ["0.apiVersions.0"]],
		"everything and more": [{"resources": ["*/*", "pods/log"]}, ["0.resources"]],
		"all resources and a subresource": [{"resources": ["*", "pods/log"]}, []],
		"resource after its wildcard": [{"resources": ["*", "pods"]}, ["0.resources.1"]],
		"resource before its wildcard": [{"resources": ["pods", "*"]}, []],
		"subresource after its wildcard": [{"resources": ["pods/*", "pods/log"]}, ["0.resources.1"]],
		"subresource before its wildcard": [{"resources": ["pods/log", "*/log"]}, []],
		"unknown scope": [{"scope": "Namespace"}, ["0.scope"]],
	}

	fixtures.places(admission.rules([object.union(valid, given)], [])) == want
}
