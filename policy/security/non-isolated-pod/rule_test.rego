package policy.non_isolated_pod_test

import data.lib.fixtures_test as fixtures
import data.policy.non_isolated_pod

test_flagged_paths[name] if {
	some name, [fields, others, want] in {
		"no policy": [{}, [], {["spec", "template", "metadata", "labels"]}],
		"selected": [{}, [["NetworkPolicy", {"spec": {"podSelector": {"matchLabels": {"app": "shop"}}}}]], set()],
		"policy for all": [{}, [["NetworkPolicy", {"spec": {"podSelector": {}}}]], set()],
		"policy for others": [
			{},
			[["NetworkPolicy", {"spec": {"podSelector": {"matchLabels": {"app": "bank"}}}}]],
			{["spec", "template", "metadata", "labels"]},
		],
	}
	request := fixtures.request(fixtures.build("Deployment", fields), {})
	inventory := fixtures.inventory(others)

	got := non_isolated_pod.findings with input as request with data.inventory as inventory
	{finding.path | some finding in got} == want
}
