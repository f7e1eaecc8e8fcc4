# METADATA
# title: Deployer's path is not in the repository
# description: >-
#   A Flux Kustomization, HelmRelease, Argo CD Application or helmfile names a folder, chart or values file of this
#   repository that is not there, so nothing of it is deployed.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the path. Flux and Argo CD count it from the top of the repository.
package policy.missing_path
