# METADATA
# title: Part of what is deployed was not seen
# description: >-
#   A deployer applies a chart, repository or generator that cannot be had offline. This is a gap, and is an error only
#   with --strict. A chart's own dependencies and a kustomization's own remote parts are then reported as `helm-render`
#   and `kustomize-build`.
# custom:
#   severity: error
#   native: true
#   remedy: Check it where it can be had, or ignore this rule for the object.
package policy.not_seen
