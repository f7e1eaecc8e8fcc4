package policy.drop_net_raw_capability_test

import data.lib.fixtures_test as fixtures
import data.policy.drop_net_raw_capability

_params := {"forbiddenCapabilities": ["NET_RAW"], "exceptions": []}

test_flagged_paths[name] if {
	some name, [container, params, want] in {
		"drops another": [
			{"securityContext": {"capabilities": {"drop": ["MKNOD"]}}},
			{},
			{["spec", "containers", 0, "securityContext", "capabilities", "drop"]},
		],
		"drops all": [{"securityContext": {"capabilities": {"drop": ["ALL"]}}}, {}, set()],
		"drops it": [{"securityContext": {"capabilities": {"drop": ["NET_RAW"]}}}, {}, set()],
		"adds it back": [
			{"securityContext": {"capabilities": {"drop": ["all"], "add": ["CHOWN", "NET_RAW"]}}},
			{},
			{["spec", "containers", 0, "securityContext", "capabilities", "add", 1]},
		],
		"no block": [{}, {}, set()],
		"all but an exception": [
			{"securityContext": {"capabilities": {"drop": ["ALL"], "add": ["CHOWN", "KILL"]}}},
			{"forbiddenCapabilities": ["all"], "exceptions": ["CHOWN"]},
			{["spec", "containers", 0, "securityContext", "capabilities", "add", 1]},
		],
	}
	request := fixtures.request(fixtures.pod_with(container), object.union(_params, params))

	got := drop_net_raw_capability.findings with input as request
	{finding.path | some finding in got} == want
}
