package policy.csi_driver_test

import data.lib.podspec_test as fixtures
import data.policy.csi_driver

test_flagged_paths[name] if {
	some name, [given, want] in {
		"defaults": [{}, []],
		"mode": [{"volumeLifecycleModes": ["Inline"]}, ["volumeLifecycleModes.0"]],
		"short token": [{"tokenRequests": [{"expirationSeconds": 599}]}, ["tokenRequests.0.expirationSeconds"]],
		"default audience twice": [{"tokenRequests": [{}, {"audience": ""}]}, ["tokenRequests.1.audience"]],
		"frequent updates": [{"nodeAllocatableUpdatePeriodSeconds": 9}, ["nodeAllocatableUpdatePeriodSeconds"]],
		"no token to pass": [{"serviceAccountTokenInSecrets": true}, ["serviceAccountTokenInSecrets"]],
	}
	resource := {"spec": given}

	got := csi_driver.findings with input.object as resource
	fixtures.places(got) == want
}
