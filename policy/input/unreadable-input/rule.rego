# METADATA
# title: Manifest cannot be read
# description: >-
#   The file or document looks like a manifest, but cannot be opened or parsed, or is past a limit. Nothing in that
#   document is checked.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the document, or ignore its path if it is not meant for a cluster.
package policy.unreadable_input
