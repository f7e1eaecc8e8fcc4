# METADATA
# title: Chart does not render
# description: Helm would refuse to install the chart with these values, so its objects are not checked.
# custom:
#   severity: error
#   native: true
#   remedy: Supply what the chart needs with --values, --set or `charts` in the config, or correct the template.
package policy.helm_render
