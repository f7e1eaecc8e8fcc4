# METADATA
# title: Endpoints has an invalid address or port
# description: Each subset needs an address that traffic can be sent to, and several ports each need a name.
# custom:
#   severity: error
#   kinds: [Endpoints]
#   when: [subsets]
#   remedy: Correct the address or port. For a host name, use a Service of the type ExternalName.
package policy.endpoints

import data.lib.fields

findings contains finding if some finding in fields.check(input.object.subsets, ["subsets"], _shape)

findings contains fields.fault(["subsets", index, "ports", position, "name"], "is required when there are several ports") if {
	some index, subset in input.object.subsets
	count(subset.ports) > 1
	some position, port in subset.ports
	not fields.is_set(port, "name")
}

_addresses := {"items": {
	"required": ["ip"],
	"fields": {
		"hostname": {"format": "dns_label"},
		"ip": {"format": "endpoint_ip"},
		"nodeName": {"pointer": true, "format": "dns_subdomain"},
	},
}}

_shape := {"items": {
	"at_least_one": ["addresses", "notReadyAddresses"],
	"fields": {
		"addresses": _addresses,
		"notReadyAddresses": _addresses,
		"ports": {"items": {
			"required": ["port"],
			"fields": {
				"appProtocol": {"pointer": true, "format": "qualified_name"},
				"name": {"format": "dns_label"},
				"port": {"min": 1, "max": 65535},
				"protocol": {"enum": ["TCP", "UDP", "SCTP"]},
			},
		}},
	},
}}
