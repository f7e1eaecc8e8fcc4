# METADATA
# title: Object fails a CEL expression
# description: Runs an expression of your own on each object.
# custom:
#   severity: warning
#   enabled: false
#   native: true
#   remedy: Change the object as the message says.
#   kube_linter: cel-expression
#   param_info:
#     check:
#       type: string
#       required: true
#       doc: 'CEL over `object` and `objects` (its set) that gives a message, or "" for a pass. Numbers are doubles.'
#   example_params:
#     check: 'has(object.data) ? "" : "has no data"'
package policy.cel_expression
