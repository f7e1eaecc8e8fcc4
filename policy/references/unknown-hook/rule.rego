# METADATA
# title: Helm does not know the hook
# description: >-
#   Helm leaves out an object whose `helm.sh/hook` names an event that it does not know, and installs the rest.
# custom:
#   severity: warning
#   native: true
#   remedy: Correct the event, or remove the annotation.
package policy.unknown_hook
