# METADATA
# title: Values break the chart's schema
# description: Helm refuses values that do not meet values.schema.json. A schema that cannot be applied offline gives a warning.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the value, or supply it with --values, --set or `charts` in the config.
package policy.helm_values
