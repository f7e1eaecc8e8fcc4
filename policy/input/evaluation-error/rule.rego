# METADATA
# title: Object could not be checked
# description: A rule or the schema stage failed on this object, so its verdict is unknown.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the rule if it is yours. Otherwise disable it for now, and report the fault with this object.
package policy.evaluation_error
