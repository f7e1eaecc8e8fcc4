# METADATA
# title: ApplicationSet makes no Applications
# description: >-
#   A generator or the template of an ApplicationSet fails, or gives two Applications one name.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the generator or the template.
package policy.application_set
