package policy.windows_options_test

import data.lib.podspec_test as fixtures
import data.policy.windows_options

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"securityContext": {"windowsOptions": {"runAsUserName": "NT AUTHORITY\\SYSTEM"}},
			},
			[],
		],
		"bad user": [
			{"securityContext": {"windowsOptions": {"runAsUserName": "a@b"}}},
			["securityContext.windowsOptions.runAsUserName"],
		],
		"empty credentials": [
			{"securityContext": {"windowsOptions": {"gmsaCredentialSpec": ""}}},
			["securityContext.windowsOptions.gmsaCredentialSpec"],
		],
		"off the host network": [{"securityContext": {"windowsOptions": {"hostProcess": true}}}, ["hostNetwork"]],
		"only some": [
			{
				"hostNetwork": true,
				"initContainers": [{"securityContext": {"windowsOptions": {"hostProcess": true}}}],
			},
			["securityContext.windowsOptions.hostProcess"],
		],
	}

	got := windows_options.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
