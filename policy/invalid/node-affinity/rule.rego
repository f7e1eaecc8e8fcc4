# METADATA
# title: Node affinity is invalid
# description: >-
#   A required node affinity needs a term, a preferred one needs a weight from 1 to 100, and each expression
#   needs the values that its operator takes.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [nodeAffinity]
#   remedy: Give In and NotIn some values, Gt and Lt one, and Exists and DoesNotExist none.
package policy.node_affinity

import data.lib.podspec

findings contains finding if {
	some finding in podspec.check(podspec.part(podspec.pod, ["affinity", "nodeAffinity"]), _affinity)
}

_affinity := {"fields": {
	"requiredDuringSchedulingIgnoredDuringExecution": podspec.node_selector,
	"preferredDuringSchedulingIgnoredDuringExecution": {"items": {
		"required": ["weight"],
		"fields": {"weight": {"min": 1, "max": 100, "pointer": true}, "preference": podspec.node_term},
	}},
}}
