package policy.security_profiles_test

import data.lib.podspec_test as fixtures
import data.policy.security_profiles

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			fixtures.container({
				"securityContext": {"appArmorProfile": {"type": "Localhost", "localhostProfile": "/usr/bin/a"}},
			}),
			[],
		],
		"no type": [{"securityContext": {"seccompProfile": {}}}, ["securityContext.seccompProfile.type"]],
		"no file": [
			{"securityContext": {"appArmorProfile": {"type": "Localhost"}}},
			["securityContext.appArmorProfile.localhostProfile"],
		],
		"needless file": [
			{
				"securityContext": {"seccompProfile": {"type": "Unconfined", "localhostProfile": ""}},
			},
			["securityContext.seccompProfile.localhostProfile"],
		],
		"absolute path": [
			{
				"securityContext": {"seccompProfile": {"type": "Localhost", "localhostProfile": "/a"}},
			},
			["securityContext.seccompProfile.localhostProfile"],
		],
	}

	got := security_profiles.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}
