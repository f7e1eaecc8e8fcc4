package policy.pod_security_restricted_test

import data.lib.fixtures_test as fixtures
import data.policy.pod_security_restricted

_params := {"version": "latest"}

test_flagged_paths[name] if {
	some name, [spec, want] in {
		"plain pod": [
			{},
			{
				["spec", "containers", 0, "securityContext", "allowPrivilegeEscalation"],
				["spec", "containers", 0, "securityContext", "capabilities", "drop"],
				["spec", "containers", 0, "securityContext", "runAsNonRoot"],
				["spec", "containers", 0, "securityContext", "seccompProfile"],
			},
		],
		"hardened": [
			{
				"securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}},
				"containers": [
					{
						"name": "app",
						"image": "shop:1.4",
						"securityContext": {"allowPrivilegeEscalation": false, "capabilities": {"drop": ["ALL"]}},
					},
				],
			},
			set(),
		],
		"Windows": [{"os": {"name": "windows"}}, {["spec", "containers", 0, "securityContext", "runAsNonRoot"]}],
		"baseline is included": [{"containers": [], "hostPID": true}, {["spec", "hostPID"]}],
		"volumes": [
			{"containers": [], "volumes": [{"name": "a"}, {"name": "b", "nfs": {}}, {"name": "c", "secret": {}}]},
			{["spec", "volumes", 1, "nfs"]},
		],
	}
	request := fixtures.request(fixtures.build("Pod", {"spec": spec}), _params)

	got := pod_security_restricted.findings with input as request
	{finding.path | some finding in got} == want
}
