# METADATA
# title: CertificateSigningRequest is invalid
# description: A CertificateSigningRequest needs a request, a signer, and usages from Kubernetes' list.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain CertificateSigningRequest.spec` describes the choices.
#   kinds: [CertificateSigningRequest]
package policy.signing_request

import data.lib.fields

findings contains finding if {
	input.object.apiVersion == "certificates.k8s.io/v1"
	some finding in fields.check(object.get(input.object, "spec", {}), ["spec"], _shape)
}

_shape := {
	"required": ["request", "signerName", "usages"],
	"fields": {
		"expirationSeconds": {"pointer": true, "min": 600},
		"signerName": {"format": "signer_name", "avoid": [`^kubernetes\.io/legacy-unknown$`, "can no longer be asked for"]},
		"usages": {"unique": true, "items": {"enum": _usages}},
	},
}

_usages := [
	"any", "cert sign", "client auth", "code signing", "content commitment", "crl sign", "data encipherment", "decipher only",
	"digital signature", "email protection", "encipher only", "ipsec end system", "ipsec tunnel", "ipsec user", "key agreement",
	"key encipherment", "microsoft sgc", "netscape sgc", "ocsp signing", "s/mime", "server auth", "signing", "timestamping",
]
