# METADATA
# title: PriorityLevelConfiguration is invalid
# description: >-
#   Only the level named `exempt` is of the type Exempt. Any other is Limited, and says whether it queues or rejects
#   the requests that it has no room for.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain PriorityLevelConfiguration.spec` describes the choices.
#   kinds: [PriorityLevelConfiguration]
package policy.priority_level

import data.lib.fields
import data.lib.versions

_spec := object.get(input.object, "spec", {})

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains fields.bad_value(["spec", "type"], _spec.type, `must be "Exempt" for the level named "exempt", and for no other`) if {
	[_spec.type, object.get(input.object, ["metadata", "name"], "") == "exempt"] in {["Exempt", false], ["Limited", true]}
}

findings contains fields.fault(["spec"], `of the level "catch-all" is fixed by the server`) if {
	input.object.metadata.name == "catch-all"
	object.union({"limited": {"lendablePercent": 0}}, _spec) != {
		"type": "Limited",
		"limited": {"nominalConcurrencyShares": 5, "lendablePercent": 0, "limitResponse": {"type": "Reject"}},
	}
}

findings contains fields.bad_value(["spec", "limited", "nominalConcurrencyShares"], 0, "must be 1 or more") if {
	_spec.limited.nominalConcurrencyShares == 0
	endswith(input.object.apiVersion, "/v1")
	not versions.has("zero concurrency shares")
}

findings contains fields.fault(["spec", "limited", "limitResponse", "queuing", "handSize"], _hand_problem)

_hand_problem := sprintf("is %d, which is more than the %d queues", [_hand, _queues]) if {
	_hand > _queues
	_queues > 0
} else := sprintf("is %d, which with %d queues needs more than the 60 bits of a flow's hash", [_hand, _queues]) if {
	_queues > 1
	_hand > 0
	product([_queues | some _ in numbers.range(1, min([_hand, 61]))]) > 1152921504606846976
}

_hand := _queuing("handSize", 8)

_queues := _queuing("queues", 64)

_queuing(key, _) := _spec.limited.limitResponse.queuing[key] if fields.is_set(_spec.limited.limitResponse.queuing, key)

_queuing(key, otherwise) := otherwise if {
	queuing := _spec.limited.limitResponse.queuing
	not fields.is_set(queuing, key)
}

_shape := {
	"required": ["type"],
	"fields": {
		"type": {"enum": ["Limited", "Exempt"]},
		"exempt": {"fields": _shares},
		"limited": {
			"required": ["limitResponse"],
			"fields": object.union(_shares, {"borrowingLimitPercent": {"min": 0}, "limitResponse": _response}),
		},
	},
	"cases": {"type": {"Exempt": {"forbidden": ["limited"]}, "Limited": {"required": ["limited"], "forbidden": ["exempt"]}}},
}

_shares := {"nominalConcurrencyShares": {"min": 0}, "lendablePercent": {"min": 0, "max": 100}}

_response := {
	"required": ["type"],
	"fields": {
		"type": {"enum": ["Queue", "Reject"]},
		"queuing": {"fields": {"handSize": {"min": 1}, "queueLengthLimit": {"min": 1}, "queues": {"min": 1, "max": 10000000}}},
	},
	"cases": {"type": {"Queue": {"required": ["queuing"]}, "Reject": {"forbidden": ["queuing"]}}},
}
