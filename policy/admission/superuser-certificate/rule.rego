# METADATA
# title: Certificate request is for the superuser group
# description: >-
#   The API server refuses a request to the signer `kubernetes.io/kube-apiserver-client` whose subject has the
#   organization `system:masters`. Such a certificate would bypass RBAC, and could not be revoked.
# custom:
#   severity: error
#   remedy: Ask for another group, and bind that to the role that it needs.
#   kinds: [CertificateSigningRequest]
#   native: true
#   sensitive: true
package policy.superuser_certificate
