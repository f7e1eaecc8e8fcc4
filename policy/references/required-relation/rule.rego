# METADATA
# title: Required relation finds nothing
# description: >-
#   An entry of a topology rule file is marked `required: true`, and selects nothing for this object. Rule files are
#   named by `topologyRules` in the config, or by `--rules`. It is a warning when part of the set did not load.
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Add the object that the entry asks for, or pass it with `--known` if it lives elsewhere.
package policy.required_relation
