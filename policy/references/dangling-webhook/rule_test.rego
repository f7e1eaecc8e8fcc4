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
