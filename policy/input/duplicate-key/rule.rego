# METADATA
# title: Key is repeated
# description: kubectl keeps the last of two equal keys and drops the first without a word.
# custom:
#   severity: error
#   native: true
#   remedy: Merge the two entries into one.
package policy.duplicate_key
