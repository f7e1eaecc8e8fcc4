# METADATA
# title: CustomResourceDefinition is invalid
# description: >-
#   The API server refuses a CRD whose names, versions, schema, defaults or validation rules are not sound, and
#   then none of its resources can be created.
# custom:
#   severity: error
#   kinds: [CustomResourceDefinition]
#   native: true
#   remedy: Correct the CRD. If it is generated, correct its source and generate it again.
package policy.invalid_crd
