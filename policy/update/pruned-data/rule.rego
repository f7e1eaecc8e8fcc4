# METADATA
# title: The change deletes a claim, a Namespace or a CRD
# description: >-
#   Helm deletes what a release no longer has, and so do Flux and Argo CD where they prune. With a claim may go its volume, with a
#   Namespace goes all that is in it, and with a CRD every object of its kind. A rename is a deletion too.
# custom:
#   severity: warning
#   native: true
#   kinds: [PersistentVolumeClaim, Namespace, CustomResourceDefinition]
#   remedy: If it must stay, tell its deployer to keep it before you remove it.
package policy.pruned_data
