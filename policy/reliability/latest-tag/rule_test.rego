package policy.latest_tag_test

import data.lib.fixtures_test as fixtures
import data.policy.latest_tag

_params := {"blockList": [":latest$", "^[^:]*$", "/[^:]+$"], "allowList": []}

test_flagged_paths[name] if {
	some name, [container, params, want] in {
		"latest": [{"image": "shop:latest"}, {}, {["spec", "containers", 0, "image"]}],
		"version": [{"image": "shop:1.4"}, {}, set()],
		"no tag": [{"image": "shop"}, {}, {["spec", "containers", 0, "image"]}],
		"registry port is no tag": [
			{"image": "registry.example.com:5000/shop"},
			{},
			{["spec", "containers", 0, "image"]},
		],
		"digest": [{"image": "shop:latest@sha256:0a1b"}, {}, set()],
		"blank": [{"image": " "}, {}, set()],
		"not allowed": [
			{"image": "shop:1.4"},
			{"blockList": [], "allowList": ["^registry.example.com/"]},
			{["spec", "containers", 0, "image"]},
		],
		"allowed": [
			{"image": "registry.example.com/shop"},
			{"blockList": [], "allowList": ["^registry.example.com/"]},
			set(),
		],
	}
	request := fixtures.request(fixtures.pod_with(container), object.union(_params, params))

	got := latest_tag.findings with input as request
	{finding.path | some finding in got} == want
}
