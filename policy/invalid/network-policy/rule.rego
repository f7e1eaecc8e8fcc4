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

findings contains finding if {
	not input.object.spec.policyTypes in {["Ingress"], ["Egress"], ["Ingress", "Egress"]}
	shape := {"max_items": 2, "items": {"enum": ["Ingress", "Egress"]}}
	some finding in fields.check(input.object.spec.policyTypes, ["spec", "policyTypes"], shape)
}

findings contains finding if {
	some [path, selector] in _selectors
	some finding in fields.labels(selector.matchLabels, array.concat(path, ["matchLabels"]))
}

findings contains finding if {
	some [path, selector] in _selectors
	selector.matchExpressions
	some finding in fields.check(selector, path, {"fields": {"matchExpressions": selectors.expressions_shape}})
}

findings contains finding if {
	some direction in ["ingress", "egress"]
	some index, rule in input.object.spec[direction]
	some position, port in rule.ports
	not _usual(port)
	path := ["spec", direction, index, "ports", position]
	some finding in (fields.check(port, path, _port) | _range_faults(port, path))
}

findings contains fields.fault(path, "needs podSelector, namespaceSelector or ipBlock") if {
	some [path, peer] in _peers
	object.filter(peer, ["podSelector", "namespaceSelector", "ipBlock"]) == {}
}

findings contains finding if {
	some [path, peer] in _peers
	block := peer.ipBlock
	at := array.concat(path, ["ipBlock"])
	some finding in union({fields.check(block, at, _block), _shared(peer, at), _stray_exceptions(block, at)})
}

_peers contains [["spec", direction, index, key, position], peer] if {
	some direction, key in {"ingress": "from", "egress": "to"}
	some index, rule in input.object.spec[direction]
	some position, peer in rule[key]
}

_selectors contains [["spec", "podSelector"], input.object.spec.podSelector]

_selectors contains [array.concat(path, [key]), selector] if {
	some [path, peer] in _peers
	some key, selector in peer
	key in {"podSelector", "namespaceSelector"}
}

_usual(port) if {
	object.remove(port, ["port"]) in {{}, {"protocol": "TCP"}, {"protocol": "UDP"}}
	regex.match(`^([1-9]\d{0,3}|"[a-z]{1,15}")$`, json.marshal(port.port))
}

_range_faults(port, path) := {fields.fault(array.concat(path, ["endPort"]), problem) |
	problem := _range_problem(object.get(port, "port", ""), port.endPort)
}

_range_problem(start, end) := "needs a port that is a number" if {
	is_string(start)
} else := sprintf("%d must not be below port, which is %d", [end, start]) if {
	end < start
}

_shared(peer, path) := {fields.fault(path, "must not share a peer with a selector") |
	object.filter(peer, ["podSelector", "namespaceSelector"]) != {}
}

_stray_exceptions(block, path) := {fields.bad_value(array.concat(path, ["except", position]), inner, words) |
	some position, inner in block.except
	names.valid("cidr", block.cidr)
	names.valid("cidr", inner)
	not _smaller_part(inner, block.cidr)
	words := sprintf("must be a smaller range inside %s", [block.cidr])
}

_smaller_part(inner, outer) if {
	[address, length] := split(names.without_leading_zeros(inner), "/")
	names.in_range(address, outer)
	to_number(length) > to_number(split(names.without_leading_zeros(outer), "/")[1])
}

_block := {"required": ["cidr"], "fields": {"cidr": {"format": "cidr"}, "except": {"items": {"format": "cidr"}}}}

_port := {"fields": {
	"endPort": {"max": 65535},
	"port": {"pointer": true, "port": true},
	"protocol": {"pointer": true, "enum": ["TCP", "UDP", "SCTP"]},
}}
