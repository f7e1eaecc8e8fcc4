package policy.update_strategy_test

import data.policy.update_strategy

_valid := {
	"apiVersion": "apps/v1",
	"kind": "Deployment",
	"metadata": {"name": "shop"},
	"spec": {
		"strategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}},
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
		"both zero": [
			{"spec": {"strategy": {"rollingUpdate": {"maxSurge": 0}}}},
			{["spec", "strategy", "rollingUpdate", "maxUnavailable"]},
		],
		"quoted number": [
			{"spec": {"strategy": {"rollingUpdate": {"maxSurge": "1"}}}},
			{["spec", "strategy", "rollingUpdate", "maxSurge"]},
		],
		"recreate": [{"spec": {"strategy": {"type": "Recreate"}}}, {["spec", "strategy", "rollingUpdate"]}],
		"DaemonSet surges": [
			{"kind": "DaemonSet", "spec": {"updateStrategy": {"rollingUpdate": {"maxSurge": 1}}}},
			{["spec", "updateStrategy", "rollingUpdate", "maxSurge"]},
		],
		"StatefulSet stands still": [
			{"kind": "StatefulSet", "spec": {"updateStrategy": {"rollingUpdate": {"maxUnavailable": 0}}}},
			{["spec", "updateStrategy", "rollingUpdate", "maxUnavailable"]},
		],
		"removed version": [
			{"apiVersion": "extensions/v1beta1", "spec": {"strategy": {"type": "Recreate"}}},
			set(),
		],
	}

	got := update_strategy.findings with input as {"object": object.union(_valid, change), "namespace": "shop"}
	{finding.path | some finding in got} == want
}
