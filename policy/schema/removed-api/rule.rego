# METADATA
# title: API version is no longer served
# description: >-
#   The version of Kubernetes given by `--kubernetes-version`, or the kind's CRD, no longer serves this API
#   version.
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Move the object to a version that is served, and check its fields against that version.
package policy.removed_api
