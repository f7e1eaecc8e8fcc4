package policy.resource_claims_test

import data.lib.podspec_test as fixtures
import data.policy.resource_claims

test_template[name] if {
	some name, [spec, want] in {
		"two requests": [
			{
				"resourceClaims": [{"name": "a", "resourceClaimName": "a"}],
				"containers": [{
					"name": "app",
					"resources": {
						"claims": [{"name": "a", "request": "b"}, {"name": "a", "request": "c"}],
					},
				}],
			},
			[],
		],
		"overlap": [
			{
				"resourceClaims": [{"name": "a", "resourceClaimName": "a"}],
				"containers": [{
					"name": "app",
					"resources": {"claims": [{"name": "a", "request": "b"}, {"name": "a"}]},
				}],
			},
			["resources.claims.1.name"],
		],
		"undeclared": [fixtures.container({"resources": {"claims": [{"name": "a"}]}}), ["resources.claims.0.name"]],
		"no source": [{"resourceClaims": [{"name": "a"}]}, ["resourceClaims.0"]],
	}

	got := resource_claims.findings with input.object as fixtures.workload("Deployment", spec)
	fixtures.places(got) == want
}

test_template_in_1_33[name] if {
	some name, [spec, want] in {
		"dropped": [{"resourceClaims": [{"name": "a"}]}, []],
	}

	got := resource_claims.findings with input.object as fixtures.workload("Deployment", spec)
		with data.lib.settings.kubernetes_minor as 33
	fixtures.places(got) == want
}
