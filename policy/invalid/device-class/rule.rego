# METADATA
# title: DeviceClass is invalid
# description: >-
#   Each selector of a DeviceClass is a CEL expression, and each configuration names a driver and holds its
#   parameters.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain DeviceClass.spec` describes the choices.
#   kinds: [DeviceClass]
package policy.device_class

import data.lib.devices
import data.lib.fields

findings contains finding if some finding in fields.check(devices.spec, ["spec"], _shape)

findings contains finding if some finding in devices.parameters(devices.spec.config, ["spec", "config"])

_shape := {"fields": {
	"config": {"max_items": 32, "items": devices.configuration},
	"extendedResourceName": {
		"pointer": true,
		"format": "prefixed_name",
		"avoid": [`kubernetes\.io/|^requests\.`, `must be in a domain of your own, and not start with "requests."`],
	},
	"selectors": devices.selectors,
}}
