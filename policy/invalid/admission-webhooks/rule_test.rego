package policy.admission_webhooks_test

import data.lib.podspec_test as fixtures
import data.policy.admission_webhooks

valid := {
	"name": "a.b.c",
	"admissionReviewVersions": ["v1"],
	"sideEffects": "None",
	"clientConfig": {"url": "https://a"},
}

test_flagged_paths[name] if {
	some name, [given, want] in {
		"valid": [{}, []],
		"name of two parts": [{"name": "example.com"}, ["webhooks.0.name"]],
		"side effects": [{"sideEffects": "Some"}, ["webhooks.0.sideEffects"]],
		"zero timeout": [{"timeoutSeconds": 0}, ["webhooks.0.timeoutSeconds"]],
		"unknown review version": [{"admissionReviewVersions": ["v2"]}, ["webhooks.0.admissionReviewVersions"]],
		"no client": [{"clientConfig": {}}, ["webhooks.0.clientConfig"]],
		"plain HTTP": [{"clientConfig": {"url": "http://a"}}, ["webhooks.0.clientConfig.url"]],
		"query": [{"clientConfig": {"url": "https://a/?b"}}, ["webhooks.0.clientConfig.url"]],
		"named port": [{"clientConfig": {"url": "https://a:https/"}}, ["webhooks.0.clientConfig.url"]],
		"IPv6 host": [{"clientConfig": {"url": "HTTPS://[2001:db8::a]:443/a%20b?"}}, []],
		"relative path": [
			{"clientConfig": {"service": {"name": "a", "namespace": "b", "path": "check"}}},
			["webhooks.0.clientConfig.service.path"],
		],
		"blank condition": [
			{"matchConditions": [{"name": "a", "expression": " "}]},
			["webhooks.0.matchConditions.0.expression"],
		],
	}
	webhook := object.union(object.remove(valid, given), given)
	resource := {"apiVersion": "admissionregistration.k8s.io/v1", "webhooks": [webhook]}

	got := admission_webhooks.findings with input.object as resource
	fixtures.places(got) == want
}
