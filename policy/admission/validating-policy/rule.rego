# METADATA
# title: A ValidatingAdmissionPolicy refuses the object
# description: >-
#   A ValidatingAdmissionPolicy of the set fails on the object, or on what a controller makes of it. A binding with
#   the action Deny gives an error, and one with Warn a warning.
# custom:
#   severity: error
#   remedy: Change the object as the policy's message says, or narrow the policy's binding.
#   kinds: [Any]
#   native: true
package policy.validating_policy
