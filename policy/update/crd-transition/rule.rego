# METADATA
# title: Change that a CRD's validation rules refuse
# description: >-
#   A CEL rule that reads `oldSelf` judges each update of a custom resource, such as `self == oldSelf` for a field that cannot change.
# custom:
#   severity: error
#   native: true
#   remedy: Undo the change, or give the object a new name.
package policy.crd_transition
