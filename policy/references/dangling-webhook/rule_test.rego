package policy.dangling_webhook_test

import data.lib.scene_test as scene
import data.policy.dangling_webhook

test_findings[name] if {
	some name, [fields, more, want] in {
		"present": [
			{"webhooks": [{"clientConfig": {"service": {"namespace": "shop", "name": "cart", "port": 80}}}]},
			{},
			set(),
		],
		"by URL": [{"webhooks": [{"clientConfig": {"url": "https://example.com"}}]}, {}, set()],
		"default port": [
			{"webhooks": [{"clientConfig": {"service": {"namespace": "shop", "name": "cart"}}}]},
			{},
			{`webhooks.0.clientConfig.service.port: Service "cart" has no port 443; it has 80 (http)`},
		],
		"absent": [
			{"webhooks": [{"clientConfig": {"service": {"namespace": "shop", "name": "db"}}}]},
			{},
			{`webhooks.0.clientConfig.service.name: Service "db" is not in namespace "shop"`},
		],
	}
	request := scene.request("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", fields)
	inventory := scene.inventory(more)

	got := dangling_webhook.findings with input as request with data.inventory as inventory
	scene.lines(got) == want
}

test_a_conversion_needs_two_versions[versions] if {
	conversion := {"webhook": {"clientConfig": {"service": {"namespace": "shop", "name": "db"}}}}
	some versions, want in {
		[{"name": "v1"}]: set(),
		[{"name": "v1"}, {"name": "v2"}]: {
			`spec.conversion.webhook.clientConfig.service.name: Service "db" is not in namespace "shop"`,
		},
	}
	fields := {"spec": {"versions": versions, "conversion": conversion}}
	request := scene.request("apiextensions.k8s.io/v1", "CustomResourceDefinition", fields)

	got := dangling_webhook.findings with input as request with data.inventory as scene.inventory({})
	scene.lines(got) == want
}
