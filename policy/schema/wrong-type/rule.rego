# METADATA
# title: Value has the wrong type
# description: >-
#   The API server cannot decode the object. It converts nothing, so an unquoted `true` or `8080` is not a string,
#   and a quoted number is not an integer.
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Write a value of the field's type. `runner explain KIND.FIELD` shows it.
package policy.wrong_type
