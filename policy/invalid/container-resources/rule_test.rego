package policy.container_resources_test

import data.lib.podspec_test as fixtures
import data.policy.container_resources

test_template[name] if {
	some name, [spec, want] in {
		"equal across units": [
			fixtures.container({"resources": {"requests": {"cpu": 0.5}, "limits": {"cpu": "500m"}}}),
			[],
		],
		"above the limit": [
			fixtures.container({"resources": {"requests": {"memory": "1Gi"}, "limits": {"memory": "1G"}}}),
			["resources.requests.memory"],
		],
		"negative": [
			fixtures.container({"resources": {"requests": {"cpu": 1}, "limits": {"cpu": "-1m"}}}),
			["resources.limits.cpu"],
		],
		"unknown name": [fixtures.container({"resources": {"limits": {"gpu": 1}}}), ["resources.limits.gpu"]],
		"part of a device": [
			fixtures.container({"resources": {"limits": {"a.io/gpu": "500m"}}}),
			["resources.limits.a.io/gpu"],
		],
		"device without a limit": [
			fixtures.container({"resources": {"requests": {"a.io/gpu": 1}}}),
			["resources.requests.a.io/gpu"],
		],
		"device below its limit": [
			fixtures.container({"resources": {"requests": {"a.io/gpu": 1}, "limits": {"a.io/gpu": 2}}}),
			["resources.requests.a.io/gpu"],
		],
		"part of a page": [
			fixtures.container({"resources": {"limits": {"cpu": 1, "hugepages-2Mi": "3Mi"}}}),
			["resources.limits.hugepages-2Mi"],
		],
		"pages alone": [fixtures.container({"resources": {"limits": {"hugepages-2Mi": "4Mi"}}}), ["resources"]],
		"overhead": [{"overhead": {"cpu": -1, "gpu": 1}}, ["overhead.cpu", "overhead.gpu"]],
	}

	got := container_resources.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
