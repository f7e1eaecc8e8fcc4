# METADATA
# title: Patch or image entry matches nothing
# description: >-
#   kustomize says nothing of a patch whose `target` selects no object, or of an entry of `images` that no container
#   has. The build then goes out unchanged. An entry that matches in any deployed build is not reported.
# custom:
#   severity: warning
#   native: true
#   remedy: Correct the name or kind, or remove the entry.
package policy.unmatched_patch
