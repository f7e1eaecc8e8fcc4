# METADATA
# title: Ignore matches nothing
# description: >-
#   An ignore annotation or config entry that silences nothing today may hide a new finding tomorrow. Run this on the
#   whole repository, or entries for the rest will seem unused.
# custom:
#   severity: warning
#   enabled: false
#   native: true
#   remedy: Remove the ignore.
package policy.unused_ignore
