package policy.projected_volumes_test

import data.lib.podspec_test as fixtures
import data.policy.projected_volumes

test_template[name] if {
	some name, [spec, want] in {
		"valid": [
			{"volumes": [{
				"projected": {
					"sources": [{"secret": {"name": "a"}}, {"serviceAccountToken": {"path": "a"}}],
				},
			}]},
			[],
		],
		"two kinds": [
			{"volumes": [{
				"projected": {"sources": [{"secret": {"name": "a"}, "configMap": {"name": "a"}}]},
			}]},
			["volumes.0.projected.sources.0.secret"],
		],
		"short-lived token": [
			{"volumes": [{
				"projected": {
					"sources": [{"serviceAccountToken": {"path": "a", "expirationSeconds": 0}}],
				},
			}]},
			["volumes.0.projected.sources.0.serviceAccountToken.expirationSeconds"],
		],
		"same path": [
			{"volumes": [{"projected": {"sources": [
				{"secret": {"name": "a", "items": [{"key": "a", "path": "a"}]}},
				{"clusterTrustBundle": {"name": "a", "path": "a"}},
			]}}]},
			["volumes.0.projected.sources.1.clusterTrustBundle.path"],
		],
		"signer": [
			{"volumes": [{"projected": {
				"sources": [{
					"podCertificate": {"signerName": "a", "keyType": "ED25519", "keyPath": "a"},
				}],
			}}]},
			["volumes.0.projected.sources.0.podCertificate.signerName"],
		],
	}

	got := projected_volumes.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_34[name] if {
	some name, [spec, want] in {
		"dropped": [{"volumes": [{"projected": {"sources": [{"podCertificate": {}}]}}]}, []],
	}

	got := projected_volumes.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 34
	fixtures.places(got) == want
}
