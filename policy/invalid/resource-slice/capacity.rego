package policy.resource_slice

import data.lib.fields
import data.lib.podspec
import data.lib.quantities

# Each requestPolicy, which says how much of a shared device's capacity a claim may take.
_policies contains object.union(podspec.part(device, ["capacity", name, "requestPolicy"]), {
	"capacity": quantities.millis(object.get(capacity, "value", 0)),
	"shared": object.get(device.spec, "allowMultipleAllocations", false),
}) if {
	some device in _devices
	some name, capacity in device.spec.capacity
}

findings contains fields.fault(policy.path, "needs allowMultipleAllocations") if {
	some policy in _policies
	not policy.shared
}

findings contains finding if {
	some policy in _policies
	some finding in podspec.check(policy, {"at_most_one": ["validValues", "validRange"], "fields": {"validValues": {"max_items": 10}}})
}

findings contains podspec.fault(policy, ["default"], "is required") if {
	some policy in _policies
	some key in ["validValues", "validRange"]
	fields.is_set(policy.spec, key)
	not "default" in object.keys(policy.spec)
}

findings contains podspec.fault(policy, ["validRange", "min"], "is required") if {
	some policy in _policies
	policy.spec.validRange
	not policy.spec.validRange.min
}

findings contains podspec.bad_value(policy, keys, "is above the capacity") if {
	some policy in _policies
	values := [["validValues", position] | some position, _ in policy.spec.validValues]
	some keys in array.concat(values, [["validRange", "min"], ["validRange", "max"]])
	_amount(policy, keys) > policy.capacity
}

findings contains podspec.bad_value(policy, ["validValues", position], "must be above the value before it") if {
	some policy in _policies
	some position, value in policy.spec.validValues
	position > 0
	quantities.millis(value) <= _amount(policy, ["validValues", position - 1])
}

findings contains podspec.bad_value(policy, ["default"], "is not among the validValues") if {
	some policy in _policies
	fields.is_set(policy.spec, "validValues")
	wanted := _amount(policy, ["default"])
	not wanted in {quantities.millis(value) | some value in policy.spec.validValues}
}

findings contains podspec.bad_value(policy, keys, _range_problem(policy, _amount(policy, keys))) if {
	some policy in _policies
	some keys in [["default"], ["validRange", "max"]]
}

findings contains podspec.bad_value(policy, ["validRange", "step"], "must be above zero, and fit between min and the capacity") if {
	some policy in _policies
	step := _amount(policy, ["validRange", "step"])
	[step > 0, (step + _amount(policy, ["validRange", "min"])) <= policy.capacity] != [true, true]
}

_range_problem(policy, amount) := "is below validRange.min" if {
	amount < _amount(policy, ["validRange", "min"])
} else := "is above validRange.max" if {
	amount > _amount(policy, ["validRange", "max"])
} else := "is not a whole number of steps from validRange.min" if {
	(amount - _amount(policy, ["validRange", "min"])) % _amount(policy, ["validRange", "step"]) != 0
}

_amount(policy, keys) := quantities.millis(podspec.part(policy, keys).spec)
