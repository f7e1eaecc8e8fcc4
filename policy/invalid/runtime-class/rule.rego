# METADATA
# title: RuntimeClass is invalid
# description: >-
#   A RuntimeClass names its handler with a DNS label. Its overhead, node selector and tolerations obey the same rules
#   as a pod's, and no toleration is repeated.
# custom:
#   severity: error
#   kinds: [RuntimeClass]
#   remedy: Correct the field. `runner explain RuntimeClass` describes the choices.
package policy.runtime_class

import data.lib.fields
import data.lib.podspec

_overhead := input.object.overhead.podFixed

findings contains finding if some finding in fields.check(input.object, [], _shape)

findings contains fields.fault(["overhead", "podFixed", name], words) if {
	some name, _ in _overhead
	words := sprintf("is no resource: the name %s", [podspec.resource_problem(name)])
}

findings contains fields.bad_value(["overhead", "podFixed", name], amount, podspec.amount_problem(name, amount)) if {
	some name, amount in _overhead
}

findings contains fields.fault(["overhead", "podFixed"], "has huge pages, so it must set cpu or memory too") if {
	podspec.huge_pages_alone(object.keys(_overhead))
}

findings contains fields.fault(["scheduling", "tolerations", position], "repeats an earlier entry") if {
	some position in fields.repeats([_identity(toleration) | some toleration in input.object.scheduling.tolerations])
}

_identity(toleration) := [object.get(toleration, key, "") | some key in ["key", "operator", "value", "effect"]]

_shape := {
	"required": ["handler"],
	"fields": {
		"handler": {"format": "dns_label"},
		"scheduling": {"fields": {"nodeSelector": {"labels": true}, "tolerations": podspec.tolerations}},
	},
}
