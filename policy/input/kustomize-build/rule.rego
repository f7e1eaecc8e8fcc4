# METADATA
# title: Kustomization does not build
# description: Kustomize would refuse the kustomization, or it needs the network or a program. What could not be built is not checked.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the kustomization until `kustomize build` accepts it.
package policy.kustomize_build
