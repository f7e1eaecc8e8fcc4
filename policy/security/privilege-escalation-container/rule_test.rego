package policy.privilege_escalation_container_test

import data.lib.fixtures_test as fixtures
import data.policy.privilege_escalation_container

test_flagged_paths[name] if {
	some name, [container, want] in {
		"allowed": [
			{"securityContext": {"allowPrivilegeEscalation": true}},
			{["spec", "containers", 0, "securityContext", "allowPrivilegeEscalation"]},
		],
		"refused": [{"securityContext": {"allowPrivilegeEscalation": false}}, set()],
		"privileged": [
			{"securityContext": {"privileged": true}},
			{["spec", "containers", 0, "securityContext", "privileged"]},
		],
		"SYS_ADMIN": [
			{"securityContext": {"capabilities": {"add": ["SYS_ADMIN"]}}},
			{["spec", "containers", 0, "securityContext", "capabilities", "add"]},
		],
		"unset": [{}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := privilege_escalation_container.findings with input as request
	{finding.path | some finding in got} == want
}
