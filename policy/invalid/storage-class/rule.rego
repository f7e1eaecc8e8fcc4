# METADATA
# title: StorageClass or VolumeAttributesClass is invalid
# description: >-
#   A class names its driver. A StorageClass deletes or retains its volumes, and its allowed topologies differ from
#   each other. A VolumeAttributesClass has at least one parameter.
# custom:
#   severity: error
#   kinds: [StorageClass, VolumeAttributesClass]
#   remedy: Correct the field. `runner explain StorageClass` describes the choices.
package policy.storage_class

import data.lib.fields
import data.lib.names

findings contains finding if some finding in fields.check(input.object, [], _shapes[input.object.kind])

findings contains fields.bad_value([key], driver, names.problem("qualified_name", lower(driver))) if {
	some key, driver in object.filter(input.object, ["provisioner", "driverName"])
	driver != ""
}

findings contains fields.fault(["parameters", ""], "must have a name") if input.object.parameters[""]

findings contains fields.fault(["parameters"], sprintf("holds %d characters, but may hold 256 KiB", [size])) if {
	size := sum([(count(key) + count(value)) | some key, value in input.object.parameters])
	size > 262144
}

findings contains fields.fault(["parameters"], "needs at least one entry") if {
	input.object.kind == "VolumeAttributesClass"
	count(object.get(input.object, "parameters", {})) == 0
}

findings contains fields.fault(["allowedTopologies", position], "repeats an earlier entry") if {
	some position in fields.repeats([_topology(term) | some term in input.object.allowedTopologies])
}

_topology(term) := {[expression.key, {value | some value in expression.values}] |
	some expression in term.matchLabelExpressions
}

_shapes := {
	"StorageClass": {
		"required": ["provisioner"],
		"fields": {
			"allowedTopologies": {"items": {
				"required": ["matchLabelExpressions"],
				"fields": {"matchLabelExpressions": {"unique": "key", "items": {
					"required": ["key", "values"],
					"fields": {"key": {"format": "qualified_name"}, "values": {"unique": true}},
				}}},
			}},
			"parameters": {"max_items": 512},
			"reclaimPolicy": {"enum": ["Delete", "Retain"]},
			"volumeBindingMode": {"enum": ["Immediate", "WaitForFirstConsumer"], "pointer": true},
		},
	},
	"VolumeAttributesClass": {
		"required": ["driverName"],
		"fields": {"parameters": {"max_items": 512}},
	},
}
