package policy.signing_request_test

import data.policy.signing_request

_valid := {
	"apiVersion": "certificates.k8s.io/v1",
	"kind": "CertificateSigningRequest",
	"metadata": {"name": "shop"},
	"spec": {"request": "UEVN", "signerName": "example.com/web", "usages": ["server auth"]},
}

test_flagged_paths[name] if {
	some name, [change, want] in {
		"valid": [{}, set()],
		"signer without a path": [{"spec": {"signerName": "example.com"}}, {"spec.signerName"}],
		"too brief": [{"spec": {"expirationSeconds": 0}}, {"spec.expirationSeconds"}],
		"repeated usage": [{"spec": {"usages": ["any", "any"]}}, {"spec.usages.1"}],
	}

	got := signing_request.findings with input as {"object": object.union(_valid, change), "namespace": ""}
	{concat(".", [sprintf("%v", [step]) | some step in finding.path]) | some finding in got} == want
}
