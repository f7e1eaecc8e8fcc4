# METADATA
# title: ResourceSlice is invalid
# description: >-
#   A ResourceSlice names its driver and pool, says in one way which nodes reach its devices, and gives each device
#   well-formed attributes and capacities.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain ResourceSlice.spec` describes the choices.
#   kinds: [ResourceSlice]
package policy.resource_slice

import data.lib.devices
import data.lib.fields
import data.lib.podspec
import data.lib.versions

findings contains finding if some finding in fields.check(devices.spec, ["spec"], _shape)

findings contains fields.fault(["spec", "sharedCounters"], "must be in another slice than the devices") if {
	versions.has("counters apart from devices")
	devices.spec.sharedCounters
	devices.spec.devices
}

findings contains fields.fault(["spec", "devices"], "may have at most 64 entries when one has taints or consumes counters") if {
	count(devices.spec.devices) > 64
	some device in _devices
	some key in ["taints", "consumesCounters"]
	fields.is_set(device.spec, key)
}

findings contains finding if {
	some device in _devices
	some shape in [_device, _reach]
	some finding in podspec.check(device, shape)
}

findings contains fields.fault(device.path, "may have at most 32 attributes and capacities") if {
	some device in _devices
	count(object.get(device.spec, "attributes", {})) + count(object.get(device.spec, "capacity", {})) > 32
}

findings contains podspec.fault(device, [list, name], concat(" ", ["has a name that", devices.name_problem(name)])) if {
	some device in _devices
	some list in ["attributes", "capacity"]
	some name, _ in device.spec[list]
}

findings contains podspec.fault(device, ["attributes", name], "needs exactly one of bool, int, string and version") if {
	some device in _devices
	some name, attribute in device.spec.attributes
	count(attribute) != 1
}

findings contains podspec.fault(device, [other], sprintf("is required with %s", [given])) if {
	some device in _devices
	some given, other in {"bindingConditions": "bindingFailureConditions", "bindingFailureConditions": "bindingConditions"}
	fields.is_set(device.spec, given)
	not fields.is_set(device.spec, other)
}

findings contains podspec.bad_value(device, ["bindingFailureConditions", position], "is also among the bindingConditions") if {
	some device in _devices
	some position, condition in device.spec.bindingFailureConditions
	condition in device.spec.bindingConditions
}

_devices contains {"spec": device, "path": ["spec", "devices", position]} if {
	not devices.is_early
	some position, device in devices.spec.devices
}

_devices contains {"spec": device.basic, "path": ["spec", "devices", position, "basic"]} if {
	some position, device in devices.spec.devices
}

_shape := {
	"required": ["driver", "pool"],
	"exactly_one": ["nodeName", "nodeSelector", "allNodes", "perDeviceNodeSelection"],
	"fields": {
		"allNodes": _only_true,
		"devices": {"max_items": 128, "unique": "name", "items": {"required": ["name"], "fields": {"name": _label}}},
		"driver": {"format": "driver_name"},
		"nodeName": {"format": "dns_subdomain", "pointer": _strict},
		"nodeSelector": object.union(podspec.node_selector, {"fields": {"nodeSelectorTerms": {"max_items": 1}}}),
		"perDeviceNodeSelection": {"enum": [true]},
		"pool": {
			"required": ["name", "resourceSliceCount"],
			"fields": {"name": devices.pool_name, "generation": {"min": 0}, "resourceSliceCount": {"min": 1}},
		},
		"sharedCounters": {
			"max_items": 8,
			"unique": "name",
			"items": {"required": ["name", "counters"], "fields": {"name": _label, "counters": _counters}},
		},
	},
}

# Until v1beta2 these two were no pointers, so their zero values meant nothing.
default _strict := false

_strict if not devices.is_early

_only_true := {"enum": array.concat([true], [false | devices.is_early])}

_label := {"format": "dns_label"}

_counters := {"min_items": 1, "max_items": 32, "keys": "dns_label"}

_conditions := {"max_items": 4, "unique": true, "items": {"format": "qualified_name"}}

_device := {"fields": {
	"attributes": {"items": {"fields": {"string": {"max_length": 64}, "version": {"pointer": true, "max_length": 64, "match": _version}}}},
	"bindingConditions": _conditions,
	"bindingFailureConditions": _conditions,
	"consumesCounters": {
		"max_items": 2,
		"unique": "counterSet",
		"items": {"required": ["counterSet", "counters"], "fields": {"counterSet": _label, "counters": _counters}},
	},
	"taints": {"max_items": 16, "items": devices.taint},
}}

_version := [
	`^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-(0|[1-9]\d*|\d*[a-zA-Z-][-a-zA-Z\d]*)(\.(0|[1-9]\d*|\d*[a-zA-Z-][-a-zA-Z\d]*))*)?(\+[-a-zA-Z\d]+(\.[-a-zA-Z\d]+)*)?$`,
	`must be a semantic version such as "1.2.3"`,
]

default _reach := {"forbidden": ["nodeName", "nodeSelector", "allNodes"]}

_reach := {
	"exactly_one": ["nodeName", "nodeSelector", "allNodes"],
	"fields": {
		"allNodes": {"enum": [true]},
		"nodeName": {"pointer": true, "format": "dns_subdomain"},
		"nodeSelector": podspec.node_selector,
	},
} if {
	devices.spec.perDeviceNodeSelection
}
