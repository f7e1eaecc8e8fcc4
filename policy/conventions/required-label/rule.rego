# METADATA
# title: Required label is missing
# description: >-
#   Selectors, cost reports and people rely on a label that the team has agreed on. On a workload it may sit on the
#   object or on its pod template, as `level` says.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add the label.
#   kinds: [Any]
#   kube_linter: required-label
#   params: {value: "", level: either}
#   param_info:
#     key:
#       doc: The label's key.
#       type: string
#       format: matcher
#       required: true
#     value:
#       doc: Its value.
#       format: matcher
#     level:
#       doc: Where a workload must carry it.
#       enum: [either, object, pod, both]
#       own: true
#   example_params: {key: owner}
#   checks:
#     required-label-owner:
#       title: Workload has no owner label
#       remedy: Add an `owner` label with the name of the team that runs the workload.
#       enabled: false
#       kinds: [Workload]
#       params: {key: owner}
package policy.required_label

import data.lib.markings

findings := markings.missing("labels", input.params)
