# METADATA
# title: TLS Secret is missing
# description: Without its Secret a host is served with the wrong certificate, or not at all.
# custom:
#   severity: error
#   kinds: [Ingress, gateway.networking.k8s.io/Gateway]
#   needs:
#     - Secret
#     - cert-manager.io/Certificate
#     - external-secrets.io/ExternalSecret
#     - bitnami.com/SealedSecret
#     - Ingress
#     - gateway.networking.k8s.io/Gateway
#   when: [secretName, certificateRefs]
#   remedy: Add the Secret or a Certificate that produces it, or declare it under `external` in the config.
package policy.dangling_tls_secret

import data.lib.references

findings contains finding if some finding in references.findings_of({"tls"})
