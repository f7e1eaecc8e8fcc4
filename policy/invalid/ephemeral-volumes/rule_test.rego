package policy.ephemeral_volumes_test

import data.lib.podspec_test as fixtures
import data.policy.ephemeral_volumes

test_template[name] if {
	some name, [spec, want] in {
		"no template": [{"volumes": [{"ephemeral": {}}]}, ["volumes.0.ephemeral.volumeClaimTemplate"]],
		"no size": [
			{"volumes": [{
				"ephemeral": {"volumeClaimTemplate": {"spec": {"accessModes": ["ReadWriteOnce"]}}},
			}]},
			["volumes.0.ephemeral.volumeClaimTemplate.spec.resources.requests.storage"],
		],
		"named": [
			{"volumes": [{"ephemeral": {"volumeClaimTemplate": {
				"metadata": {"name": "a"},
				"spec": {
					"accessModes": ["ReadWriteOnce"],
					"resources": {"requests": {"storage": "1Gi"}},
				},
			}}}]},
			["volumes.0.ephemeral.volumeClaimTemplate.metadata.name"],
		],
	}

	got := ephemeral_volumes.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_bare_pod[name] if {
	some name, [spec, want] in {
		"own claim": [
			{"volumes": [
				{"name": "a", "ephemeral": {}},
				{"persistentVolumeClaim": {"claimName": "web-a"}},
			]},
			[
				"volumes.0.ephemeral.volumeClaimTemplate",
				"volumes.1.persistentVolumeClaim.claimName",
			],
		],
	}

	got := ephemeral_volumes.findings with input.object as fixtures.workload("Pod", spec)
	fixtures.places(got) == want
}
