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
	shape := {"max_items": 2, "items": {"enum": ["Ingress", "Egress"]}}
	some finding in fields.check(input.object.spec.policyTypes, ["spec", "policyTypes"], shape)
}

findings contains finding if some finding in selectors.faults(input.object.spec.podSelector, ["spec", "podSelector"])

findings contains finding if some finding in _rule_faults(input.object.spec.ingress, "ingress", "from")

findings contains finding if some finding in _rule_faults(input.object.spec.egress, "egress", "to")

_rule_faults(rules, direction, peers) := in_ports | in_peers if {
	in_ports := {finding |
		some index, rule in rules
		some position, port in rule.ports
		path := ["spec", direction, index, "ports", position]
		some finding in (fields.check(port, path, _port) | _range_faults(port, path))
	}
	in_peers := {finding |
		some index, rule in rules
		some position, peer in rule[peers]
		some finding in _peer_faults(peer, ["spec", direction, index, peers, position])
	}
}

_peer_faults(peer, path) := {fields.fault(path, "needs podSelector, namespaceSelector or ipBlock")} if {
	object.filter(peer, ["podSelector", "namespaceSelector", "ipBlock"]) == {}
} else := {finding |
	some key, _ in peer
	some finding in _part_faults(key, peer, array.concat(path, [key]))
}

_part_faults(key, peer, path) := selectors.faults(peer[key], path) if {
	key in {"podSelector", "namespaceSelector"}
} else := union({fields.check(peer[key], path, _block), _shared(peer, path), _stray_exceptions(peer[key], path)}) if {
	key == "ipBlock"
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
