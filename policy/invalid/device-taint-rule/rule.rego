# METADATA
# title: DeviceTaintRule is invalid
# description: A DeviceTaintRule needs a taint with a key and an effect, and selects devices by well-formed names.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain DeviceTaintRule.spec` describes the choices.
#   kinds: [DeviceTaintRule]
package policy.device_taint_rule

import data.lib.devices
import data.lib.fields

findings contains finding if some finding in fields.check(devices.spec, ["spec"], _shape)

_shape := {
	"required": ["taint"],
	"fields": {
		"taint": devices.taint,
		"deviceSelector": {"fields": {
			"device": {"pointer": true, "format": "dns_label"},
			"driver": {"pointer": true, "format": "driver_name"},
			"pool": object.union(devices.pool_name, {"pointer": true}),
		}},
	},
}
