# METADATA
# title: Custom resource has no CRD to check it against
# description: >-
#   Without its CRD, only the object's metadata and pod template are checked. The summary always names such kinds,
#   and this rule makes each of their objects an error.
# custom:
#   severity: error
#   enabled: false
#   kinds: [Any]
#   native: true
#   remedy: Store the CRD with `runner crds import SOURCE`, or pass it with `--crds`.
package policy.missing_crd
