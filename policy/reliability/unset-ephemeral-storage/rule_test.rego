package policy.unset_ephemeral_storage_test

import data.lib.fixtures_test as fixtures
import data.policy.unset_ephemeral_storage

test_flagged_paths[name] if {
	some name, [container, want] in {
		"unset": [{}, {["spec", "containers", 0, "resources", "limits", "ephemeral-storage"]}],
		"set": [{"resources": {"limits": {"ephemeral-storage": "1Gi"}}}, set()],
	}
	request := fixtures.request(fixtures.pod_with(container), {})

	got := unset_ephemeral_storage.findings with input as request
	{finding.path | some finding in got} == want
}
