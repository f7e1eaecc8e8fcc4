package policy.pod_resources_test

import data.lib.podspec_test as fixtures
import data.policy.pod_resources

test_template[name] if {
	some name, [spec, want] in {
		"covered": [
			{
				"resources": {"requests": {"cpu": 1}},
				"containers": [{"name": "app", "resources": {"requests": {"cpu": "1000m"}}}],
			},
			[],
		],
		"unsupported": [
			{"resources": {"limits": {"ephemeral-storage": "1Gi"}, "claims": []}},
			["resources.claims", "resources.limits.ephemeral-storage"],
		],
		"request above limit": [
			{"resources": {"requests": {"cpu": 2}, "limits": {"cpu": 1}}},
			["resources.requests.cpu"],
		],
		"sidecar adds up": [
			{
				"resources": {"requests": {"cpu": 1}},
				"initContainers": [{"restartPolicy": "Always", "resources": {"requests": {"cpu": 1}}}],
				"containers": [{"name": "app", "resources": {"requests": {"cpu": 1}}}],
			},
			["resources.requests.cpu"],
		],
		"init container does not": [
			{
				"resources": {"requests": {"cpu": 1}},
				"initContainers": [{"resources": {"requests": {"cpu": 1}}}],
				"containers": [{"name": "app", "resources": {"requests": {"cpu": 1}}}],
			},
			[],
		],
		"container limit": [
			{
				"resources": {"limits": {"cpu": 1}},
				"containers": [{"name": "app", "resources": {"limits": {"cpu": 2}}}],
			},
			["resources.limits.cpu"],
		],
		"defaulted request": [
			{
				"resources": {"requests": {"cpu": 1}},
				"containers": [{"name": "app", "resources": {"limits": {"cpu": 2}}}],
			},
			["resources.requests.cpu?"],
		],
	}

	got := pod_resources.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_33[name] if {
	some name, [spec, want] in {
		"dropped": [{"resources": {"claims": []}}, []],
	}

	got := pod_resources.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 33
	fixtures.places(got) == want
}
