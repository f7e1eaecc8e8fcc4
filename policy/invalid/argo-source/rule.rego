# METADATA
# title: Argo CD refuses the source
# description: >-
#   A source of an Application is rendered by one tool. Argo CD refuses one that sets several, and fails to sync a
#   `directory` source that holds a kustomization.
# custom:
#   severity: error
#   native: true
#   remedy: Keep only the block of the tool that is meant.
package policy.argo_source
