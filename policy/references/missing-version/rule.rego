# METADATA
# title: Chart, version or revision does not exist
# description: >-
#   When `runner fetch` asked, the chart repository, registry or git server answered that it has no such chart, version,
#   tag, branch or folder. A host that could not be reached leaves a gap instead.
# custom:
#   severity: error
#   native: true
#   remedy: Correct the name or version. If it has been published since, run `runner fetch` again.
package policy.missing_version
