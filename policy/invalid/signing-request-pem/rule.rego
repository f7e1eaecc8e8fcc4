# METADATA
# title: Certificate request cannot be read
# description: >-
#   The `request` of a CertificateSigningRequest is the base64 of a PEM block of the type CERTIFICATE REQUEST, signed
#   by its own key.
# custom:
#   severity: error
#   remedy: Set `request` to the output of `base64 -w0 < name.csr`.
#   kinds: [CertificateSigningRequest]
#   native: true
#   sensitive: true
package policy.signing_request_pem
