package policy.security_context_test

import data.lib.podspec_test as fixtures
import data.policy.security_context

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({"securityContext": {
				"runAsUser": 0,
				"allowPrivilegeEscalation": false,
				"capabilities": {"add": ["SYS_ADMIN"]},
			}}),
			[],
		],
		"ids": [
			{"securityContext": {"fsGroup": -1, "supplementalGroups": [2147483648]}},
			["securityContext.fsGroup", "securityContext.supplementalGroups.0"],
		],
		"policy": [{"securityContext": {"fsGroupChangePolicy": "Never"}}, ["securityContext.fsGroupChangePolicy"]],
		"privileged": [
			fixtures.container({"securityContext": {"privileged": true, "allowPrivilegeEscalation": false}}),
			["securityContext.allowPrivilegeEscalation"],
		],
		"unmasked": [
			fixtures.container({"securityContext": {"procMount": "Unmasked"}}),
			["securityContext.procMount"],
		],
		"unmasked in a user namespace": [
			{
				"hostUsers": false,
				"containers": [{"name": "app", "securityContext": {"procMount": "Unmasked"}}],
			},
			[],
		],
	}

	got := security_context.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_34[name] if {
	some name, [spec, want] in {
		"too early": [
			{"securityContext": {"seLinuxChangePolicy": "MountOption"}},
			["securityContext.seLinuxChangePolicy"],
		],
	}

	got := security_context.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 34
	fixtures.places(got) == want
}
