# METADATA
# title: Kind or API version does not exist
# description: >-
#   The cluster serves no such kind in this API version, so applying the object fails with "no matches for kind".
# custom:
#   severity: error
#   kinds: [Any]
#   native: true
#   remedy: Correct `apiVersion` or `kind`. Both are case-sensitive.
package policy.unknown_kind
