# METADATA
# title: Required annotation is missing
# description: >-
#   Tools and people rely on an annotation that the team has agreed on. On a workload it may sit on the object or on
#   its pod template, as `level` says.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Add the annotation.
#   kinds: [Any]
#   kube_linter: required-annotation
#   params: {value: "", level: either}
#   param_info:
#     key:
#       doc: The annotation's key.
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
#   example_params: {key: email}
#   checks:
#     required-annotation-email:
#       title: Workload has no contact address
#       remedy: Add an `email` annotation with the address of those who run the workload.
#       enabled: false
#       kinds: [Workload]
#       params: {key: email, value: '[\w.+-]+@[a-zA-Z0-9-]+\.[a-zA-Z0-9.-]+'}
package policy.required_annotation

import data.lib.markings

findings := markings.missing("annotations", input.params)
