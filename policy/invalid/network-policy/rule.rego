# METADATA
# title: NetworkPolicy has an invalid selector, peer or port
# description: >-
#   A peer is either selectors or a block of addresses, exceptions lie inside their block, and a range of ports
#   runs upwards from a number.
# custom:
#   severity: error
#   kinds: [NetworkPolicy]
#   remedy: Correct the rule.
package policy.network_policy

import data.lib.fields
import data.lib.names
import data.lib.selectors

findings contains finding if some finding in fields.check(input.object.spec, ["spec"], _shape)

findings contains fields.fault(["spec", direction, index, "ports", position, "endPort"], problem) if {
	some direction in ["ingress", "egress"]
	some index, rule in input.object.spec[direction]
	some position, port in rule.ports
	problem := _range_problem(object.get(port, "port", ""), port.endPort)
}

findings contains fields.fault(array.concat(path, ["ipBlock"]), "must not share a peer with a selector") if {
	some [path, peer] in _block_peers
	object.keys(peer) & {"podSelector", "namespaceSelector"} != set()
}

findings contains fields.bad_value(array.concat(path, ["ipBlock", "except", position]), inner, words) if {
	some [path, peer] in _block_peers
	some position, inner in peer.ipBlock.except
	outer := peer.ipBlock.cidr
	names.valid("cidr", outer)
	names.valid("cidr", inner)
	not _smaller_part(inner, outer)
	words := sprintf("must be a smaller range inside %s", [outer])
}

_block_peers contains [["spec", direction, index, key, position], peer] if {
	some direction, key in {"ingress": "from", "egress": "to"}
	some index, rule in input.object.spec[direction]
	some position, peer in rule[key]
	peer.ipBlock
}

_range_problem(start, end) := "needs a port that is a number" if {
	is_string(start)
} else := sprintf("%d must not be below port, which is %d", [end, start]) if {
	end < start
}

_smaller_part(inner, outer) if {
	[address, length] := split(names.without_leading_zeros(inner), "/")
	names.in_range(address, outer)
	to_number(length) > to_number(split(names.without_leading_zeros(outer), "/")[1])
}

_peers := {"items": {
	"at_least_one": ["podSelector", "namespaceSelector", "ipBlock"],
	"fields": {
		"ipBlock": {"required": ["cidr"], "fields": {"cidr": {"format": "cidr"}, "except": {"items": {"format": "cidr"}}}},
		"namespaceSelector": selectors.shape,
		"podSelector": selectors.shape,
	},
}}

_ports := {"items": {"fields": {
	"endPort": {"max": 65535},
	"port": {"pointer": true, "min": 1, "max": 65535, "format": "port_name"},
	"protocol": {"pointer": true, "enum": ["TCP", "UDP", "SCTP"]},
}}}

_shape := {"fields": {
	"egress": {"items": {"fields": {"to": _peers, "ports": _ports}}},
	"ingress": {"items": {"fields": {"from": _peers, "ports": _ports}}},
	"podSelector": selectors.shape,
	"policyTypes": {"max_items": 2, "items": {"enum": ["Ingress", "Egress"]}},
}}
