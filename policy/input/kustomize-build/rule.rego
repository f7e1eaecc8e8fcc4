# METADATA
# title: Kustomization does not build
# description: >-
#   Kustomize would refuse the kustomization, so what could not be built is not checked. A part that needs the network or a
#   program is a gap, and is an error only with --strict or when the kustomization is named on the command line.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the kustomization until `kustomize build` accepts it.
package policy.kustomize_build
