# METADATA
# title: Field is not in the schema
# description: >-
#   kubectl refuses a field that the kind does not have, and other clients drop it without a word. It is usually
#   misspelt, or indented to the wrong level.
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Correct the field's name or indentation, or remove it. `runner explain KIND.FIELD` lists the fields.
package policy.unknown_field
