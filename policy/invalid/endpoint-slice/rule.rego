# METADATA
# title: EndpointSlice has an invalid address or port
# description: >-
#   Every address must be of the slice's addressType and one that traffic can be sent to, and no two ports may
#   share a name.
# custom:
#   severity: error
#   kinds: [EndpointSlice]
#   remedy: Correct the address or port.
package policy.endpoint_slice

import data.lib.fields
import data.lib.names
import data.lib.versions

_slice := input.object if input.object.apiVersion == "discovery.k8s.io/v1"

findings contains finding if some finding in fields.check(_slice, [], _shape)

findings contains fields.bad_value(["endpoints", index, "addresses", position], address, problem) if {
	some index, endpoint in _slice.endpoints
	some position, address in endpoint.addresses
	problem := _problem(address, _slice.addressType)
}

findings contains fields.fault(["ports", position, "name"], "must differ from those of the other ports") if {
	some position in fields.repeats([object.get(port, "name", "") | some port in _slice.ports])
}

findings contains fields.fault(["endpoints", index, "hints", "forZones", position, "name"], "must differ from the other zones") if {
	some index, endpoint in _slice.endpoints
	some position in fields.repeats([object.get(zone, "name", "") | some zone in endpoint.hints.forZones])
}

_problem(address, "FQDN") := names.problem("fqdn", address)

_problem(address, type) := _ip_problem(address, type) if type in {"IPv4", "IPv6"}

_ip_problem(address, type) := problem if {
	problem := names.problem("endpoint_ip", address)
} else := sprintf("must be an %s address, as addressType says", [type]) if {
	names.ip_family(address) != type
} else := sprintf("must be written %q", [canonical]) if {
	type == "IPv6"
	versions.has("canonical IPv6 endpoints")
	some network in net.cidr_merge([concat("", [names.without_leading_zeros(address), "/128"])])
	canonical := trim_suffix(network, "/128")
	canonical != address
}

_shape := {
	"required": ["addressType"],
	"fields": {
		"addressType": {"enum": ["IPv4", "IPv6", "FQDN"]},
		"endpoints": {"max_items": 1000, "items": {
			"required": ["addresses"],
			"fields": {
				"addresses": {"max_items": 100},
				"hints": {"fields": {
					"forNodes": {
						"max_items": 8, "unique": "name",
						"items": {"required": ["name"], "fields": {"name": {"format": "dns_subdomain"}}},
					},
					"forZones": {"max_items": 8, "items": {"fields": {"name": {"format": "label_value"}}}},
				}},
				"hostname": {"pointer": true, "format": "dns_label"},
				"nodeName": {"pointer": true, "format": "dns_subdomain"},
			},
		}},
		"ports": {"max_items": 20000, "items": {"fields": {
			"appProtocol": {"pointer": true, "format": "qualified_name"},
			"name": {"format": "dns_label"},
			"protocol": {"pointer": true, "enum": ["TCP", "UDP", "SCTP"]},
		}}},
	},
}
