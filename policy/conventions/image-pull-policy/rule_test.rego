package policy.image_pull_policy_test

import data.lib.fixtures_test as fixtures
import data.policy.image_pull_policy

_params := {"forbiddenPolicies": ["Never"]}

test_flagged_paths[name] if {
	some name, [container, want] in {
		"forbidden": [{"imagePullPolicy": "Never"}, {["spec", "containers", 0, "imagePullPolicy"]}],
		"allowed": [{"imagePullPolicy": "Always"}, set()],
		"unset": [{}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), _params)

	got := image_pull_policy.findings with input as request
	{finding.path | some finding in got} == want
}
