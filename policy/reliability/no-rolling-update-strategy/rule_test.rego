package policy.no_rolling_update_strategy_test

import data.lib.fixtures_test as fixtures
import data.policy.no_rolling_update_strategy

_params := {
	"strategyTypeRegex": "^(RollingUpdate|Rolling)$",
	"minPodsUnavailable": "",
	"maxPodsUnavailable": "",
	"minSurge": "",
	"maxSurge": "",
}

test_flagged_paths[name] if {
	some name, [judged, params, want] in {
		"recreate": [
			["Deployment", {"spec": {"strategy": {"type": "Recreate"}}}],
			{},
			{["spec", "strategy", "type"]},
		],
		"rolling by default": [["Deployment", {}], {}, set()],
		"on delete": [
			["StatefulSet", {"spec": {"updateStrategy": {"type": "OnDelete"}}}],
			{},
			{["spec", "updateStrategy", "type"]},
		],
		"no strategy in this kind": [["Job", {}], {}, set()],
		"blue-green": [["Rollout", {"spec": {"strategy": {"blueGreen": {}}}}], {"maxSurge": "1"}, set()],
		"default above the bound": [
			["Deployment", {}],
			{"maxSurge": "10%"},
			{["spec", "strategy", "rollingUpdate", "maxSurge"]},
		],
		"count against a percentage": [
			["DaemonSet", {}],
			{"maxPodsUnavailable": "10%"},
			{["spec", "updateStrategy", "rollingUpdate", "maxUnavailable"]},
		],
		"within the bounds": [
			["Deployment", {"spec": {"strategy": {"rollingUpdate": {"maxSurge": 2}}}}],
			{"minSurge": "1", "maxSurge": "2"},
			set(),
		],
	}
	request := fixtures.request(fixtures.build(judged[0], judged[1]), object.union(_params, params))

	got := no_rolling_update_strategy.findings with input as request
	{finding.path | some finding in got} == want
}
