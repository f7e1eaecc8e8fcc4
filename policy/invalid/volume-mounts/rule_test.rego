package policy.volume_mounts_test

import data.lib.podspec_test as fixtures
import data.policy.volume_mounts

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{
					"name": "app",
					"volumeMounts": [{"name": "a", "mountPath": "/a", "subPath": "..a"}],
				}],
			},
			[],
		],
		"no volume": [
			fixtures.container({"volumeMounts": [{"name": "a", "mountPath": "/a"}]}),
			["volumeMounts.0.name"],
		],
		"empty": [fixtures.container({"volumeMounts": [{}]}), ["volumeMounts.0.mountPath", "volumeMounts.0.name"]],
		"same path": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{
					"name": "app",
					"volumeMounts": [{"name": "a", "mountPath": "/a"}, {"name": "a", "mountPath": "/a"}],
				}],
			},
			["volumeMounts.1.mountPath"],
		],
	}

	got := volume_mounts.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_options[name] if {
	some name, [spec, want] in {
		"sub-path escapes": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{
					"name": "app",
					"volumeMounts": [{"name": "a", "mountPath": "/a", "subPath": "../a"}],
				}],
			},
			["volumeMounts.0.subPath"],
		],
		"unprivileged": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{
					"name": "app",
					"volumeMounts": [{"name": "a", "mountPath": "/a", "mountPropagation": "Bidirectional"}],
				}],
			},
			["volumeMounts.0.mountPropagation"],
		],
		"writable": [
			{
				"volumes": [{"name": "a"}],
				"containers": [{
					"name": "app",
					"volumeMounts": [{"name": "a", "mountPath": "/a", "recursiveReadOnly": "Enabled"}],
				}],
			},
			["volumeMounts.0.recursiveReadOnly"],
		],
	}

	got := volume_mounts.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_a_claim_template_is_a_volume if {
	spec := fixtures.container({"volumeMounts": [{"name": "data", "mountPath": "/data"}]})
	claims := {"spec": {"volumeClaimTemplates": [{"metadata": {"name": "data"}}]}}

	got := volume_mounts.findings with input.object as object.union(fixtures.workload("StatefulSet", spec), claims)
	got == set()
}
