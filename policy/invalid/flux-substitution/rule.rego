# METADATA
# title: Flux cannot fill in a variable
# description: >-
#   With `postBuild`, Flux substitutes in every string of every object. It applies nothing of the Kustomization if it
#   cannot parse a `${`, if a variable is unset or has a name that is no identifier, or if a value breaks the YAML.
# custom:
#   severity: error
#   native: true
#   remedy: Set the variable, or escape it as `$${`.
package policy.flux_substitution
