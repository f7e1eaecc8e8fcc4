# METADATA
# title: Certificate's issuer is missing
# description: >-
#   cert-manager issues no certificate until the issuer exists. `issuerRef` means an Issuer of the same namespace
#   unless it gives a `kind`. A ClusterIssuer is only missed in a set that has some issuer.
# custom:
#   severity: error
#   kinds: [cert-manager.io/Certificate, Ingress, gateway.networking.k8s.io/Gateway]
#   needs: [cert-manager.io/Issuer, cert-manager.io/ClusterIssuer]
#   when: [issuerRef, cert-manager.io/issuer, cert-manager.io/cluster-issuer]
#   remedy: Correct the name or the kind, add the issuer, or declare it under `external` in the config.
package policy.dangling_issuer

import data.lib.references

findings contains finding if some finding in references.findings_of({"issued by"})
