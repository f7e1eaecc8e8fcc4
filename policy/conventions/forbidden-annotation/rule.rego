# METADATA
# title: Object has a forbidden annotation
# description: Some annotations grant rights or change behaviour in ways that the team has ruled out.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Remove the annotation.
#   kinds: [Any]
#   when: [annotations]
#   kube_linter: forbidden-annotation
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
#       doc: Where a workload may not carry it. `either` and `both` forbid it in both places.
#       enum: [either, object, pod, both]
#       own: true
#   example_params: {key: ^debug$}
package policy.forbidden_annotation

import data.lib.markings
import data.lib.matchers

findings contains {"msg": sprintf("annotation %q is forbidden", [key]), "path": path} if {
	some place in markings.places("annotations", input.params.level)
	some key, value in place.entries
	matchers.matches(input.params.key, key)
	matchers.matches(input.params.value, value)

	path := array.concat(place.path, [key])
}
