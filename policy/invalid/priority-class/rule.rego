# METADATA
# title: PriorityClass is invalid
# description: >-
#   Values above one billion, and names that start with "system-", are kept for the two classes that Kubernetes itself
#   defines.
# custom:
#   severity: error
#   kinds: [PriorityClass]
#   remedy: Use a value of at most 1000000000, and a name of your own.
package policy.priority_class

import data.lib.fields

_system_values := {"system-cluster-critical": 2000000000, "system-node-critical": 2000001000}

_name := input.object.metadata.name if {
	input.object.metadata.name != ""
} else := object.get(input.object, ["metadata", "generateName"], "")

findings contains finding if some finding in fields.check(input.object, [], _shape)

findings contains fields.bad_value(["value"], input.object.value, "must be 1000000000 or less") if {
	input.object.value > 1000000000
	not startswith(_name, "system-")
}

findings contains fields.bad_value(["metadata", "name"], _name, `must not start with "system-"`) if {
	startswith(_name, "system-")
	not _system_values[_name]
}

findings contains fields.fault([key], sprintf("must be %v for %s", [wanted, _name])) if {
	some key, [unset, wanted] in {"value": [0, _system_values[_name]], "globalDefault": [false, false]}
	object.get(input.object, key, unset) != wanted
}

_shape := {"fields": {"preemptionPolicy": {"enum": ["PreemptLowerPriority", "Never"], "pointer": true}}}
