# METADATA
# title: Helm value does nothing
# description: >-
#   The key is in neither the chart's defaults nor its schema, and the chart renders the same without it. Helm ignores
#   such a key in silence. It is usually misspelt, at the wrong level, or left from an older version of the chart.
# custom:
#   severity: warning
#   native: true
#   remedy: Correct or remove the key. `helm show values` lists those that the chart has.
package policy.unused_value
