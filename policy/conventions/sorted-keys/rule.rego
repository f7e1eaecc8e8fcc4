# METADATA
# title: Keys are not in alphabetical order
# description: Sorted keys are easier to find, and give smaller diffs.
# custom:
#   severity: warning
#   enabled: false
#   native: true
#   remedy: Sort the keys of each map.
#   kube_linter: sorted-keys
#   params: {recursive: true}
#   param_info:
#     recursive: {doc: "Whether to look below the top level."}
package policy.sorted_keys
