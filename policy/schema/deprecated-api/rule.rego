# METADATA
# title: API version is deprecated
# description: >-
#   The API version still works, but a later release of Kubernetes, or of the kind's CRD, may stop serving it.
# custom:
#   severity: warning
#   kinds: [Any]
#   native: true
#   remedy: Move the object to the newer API before upgrading.
package policy.deprecated_api
