# METADATA
# title: Flux is not told to decrypt a Secret
# description: >-
#   Flux refuses a Kustomization that holds a Secret encrypted with SOPS, unless it has `spec.decryption`.
# custom:
#   severity: error
#   native: true
#   remedy: Give the Kustomization `decryption` with `provider` set to `sops`, and the `secretRef` of the key.
package policy.flux_decryption
