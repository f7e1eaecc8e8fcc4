# METADATA
# title: Two deployers fight over one object
# description: >-
#   Two Kustomizations, Applications or releases apply one object to one cluster with different content, so each keeps
#   undoing the other. It is a warning if only a label or annotation differs that one of them lacks, or that names its
#   deployer.
# custom:
#   severity: error
#   native: true
#   remedy: Let only one of them apply the object, or make the definitions equal.
package policy.conflicting_owners
