# METADATA
# title: A Gatekeeper constraint refuses the object
# description: >-
#   A Gatekeeper constraint of the set finds a violation in the object, or in what a controller makes of it. The
#   action `deny` gives an error, and `warn` a warning.
# custom:
#   severity: error
#   remedy: Change the object as the constraint's message says, or narrow the constraint's `match`.
#   kinds: [Any]
#   native: true
package policy.gatekeeper_constraint
