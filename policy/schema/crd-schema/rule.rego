# METADATA
# title: Custom resource breaks its CRD's schema
# description: >-
#   After filling in defaults, the API server holds a custom resource to its CRD's required fields, enums,
#   patterns, formats, bounds and list keys.
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Change the value to one that the CRD allows. `runner explain KIND.FIELD` describes the field.
package policy.crd_schema
