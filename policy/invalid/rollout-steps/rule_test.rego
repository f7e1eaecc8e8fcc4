package policy.rollout_steps_test

import data.policy.rollout_steps

_valid := {
	"apiVersion": "argoproj.io/v1alpha1",
	"kind": "Rollout",
	"metadata": {"name": "shop"},
	"spec": {
		"strategy": {"canary": {"steps": [{"setWeight": 20}, {"pause": {"duration": "10m"}}]}},
		"selector": {"matchLabels": {"app": "shop"}},
		"template": {
			"metadata": {"labels": {"app": "shop"}},
			"spec": {"containers": [{"name": "app", "image": "shop:1.4"}]},
		},
	},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"two actions": [
			{"spec": {"strategy": {"canary": {"steps": [{"setWeight": 20, "pause": {"duration": "10m"}}]}}}},
			{["spec", "strategy", "canary", "steps", 0, "pause"]},
		],
		"zero weight and endless pause": [
			{"spec": {"strategy": {"canary": {"steps": [{"setWeight": 0}, {"pause": {}}]}}}},
			set(),
		],
		"empty": [
			{"spec": {"strategy": {"canary": {"steps": [{}]}}}},
			{["spec", "strategy", "canary", "steps", 0]},
		],
		"too heavy": [
			{"spec": {"strategy": {"canary": {"steps": [{"setWeight": 101}]}}}},
			{["spec", "strategy", "canary", "steps", 0, "setWeight"]},
		],
		"finer weights": [
			{"spec": {"strategy": {"canary": {
				"trafficRouting": {"maxTrafficWeight": 1000},
				"steps": [{"setWeight": 101}],
			}}}},
			set(),
		],
		"days": [
			{"spec": {"strategy": {"canary": {"steps": [{"pause": {"duration": "1d"}}]}}}},
			{["spec", "strategy", "canary", "steps", 0, "pause", "duration"]},
		],
	}

	got := rollout_steps.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
