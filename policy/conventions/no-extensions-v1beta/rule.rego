# METADATA
# title: Object uses a disallowed API
# description: Every kind of the `extensions` group has moved to a stable group.
# custom:
#   severity: warning
#   remedy: Use the kind's current API, such as `apps/v1` or `networking.k8s.io/v1`.
#   kinds: [Any]
#   kube_linter: disallowed-api-obj
#   params: {group: ^extensions$, version: v1beta.+, kind: ""}
#   param_info:
#     group:
#       doc: The API group.
#       format: matcher
#     version:
#       doc: The API version, without the group.
#       format: matcher
#     kind:
#       doc: The kind.
#       format: matcher
package policy.no_extensions_v1beta

import data.lib.matchers
import data.lib.workloads

findings contains {"msg": msg, "path": ["apiVersion"]} if {
	matchers.matches(input.params.version, regex.replace(input.object.apiVersion, `^.*/`, ""))
	matchers.matches(input.params.group, workloads.group_of(input.object.apiVersion))
	matchers.matches(input.params.kind, input.object.kind)

	msg := sprintf("%s %s is not allowed", [input.object.apiVersion, input.object.kind])
}
