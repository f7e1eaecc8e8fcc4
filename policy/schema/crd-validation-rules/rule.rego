# METADATA
# title: Custom resource breaks a validation rule of its CRD
# description: >-
#   The API server evaluates the CEL rules under `x-kubernetes-validations`. Rules that compare an object with its
#   previous state do not run on a create, nor here.
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Change the object as the rule's message asks.
package policy.crd_validation_rules
