package policy.restart_policy_test

import data.lib.fixtures_test as fixtures
import data.policy.restart_policy

test_flagged_paths[name] if {
	some name, [judged, want] in {
		"never": [["Pod", {"spec": {"restartPolicy": "Never"}}], {["spec", "restartPolicy"]}],
		"on failure": [["Pod", {"spec": {"restartPolicy": "OnFailure"}}], set()],
		"always by default": [["Deployment", {}], set()],
		"Job": [["Job", {}], {["spec", "template", "spec", "restartPolicy"]}],
		"invalid anyway": [["Deployment", {"spec": {"template": {"spec": {"restartPolicy": "Never"}}}}], set()],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), {})

	got := restart_policy.findings with input as request
	{finding.path | some finding in got} == want
}
