# METADATA
# title: ResourceSet's template fails
# description: >-
#   A template of a Flux Operator ResourceSet cannot be executed with its inputs, or gives no valid YAML.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the template, or give every input the field that it reads.
package policy.resource_set
