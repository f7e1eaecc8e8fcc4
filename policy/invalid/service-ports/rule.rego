# METADATA
# title: Service's ports are missing, out of range or repeated
# description: >-
#   A Service needs a port unless it is headless or an alias. Several ports each need a name, and a number and
#   protocol of their own.
# custom:
#   severity: error
#   kinds: [Service]
#   remedy: Give each port a number from 1 to 65535, and a unique name when there are several.
package policy.service_ports

import data.lib.fields

default _ports := []

_ports := input.object.spec.ports

default _type := ""

_type := input.object.spec.type

findings contains fields.fault(["spec", "ports"], "is required, unless the Service is headless or an ExternalName") if {
	_ports == []
	not input.object.spec.clusterIP == "None"
	not input.object.spec.clusterIPs == ["None"]
	not input.object.spec.type == "ExternalName"
}

findings contains finding if some finding in fields.check(_ports, ["spec", "ports"], {"unique": "name", "items": _port})

findings contains fields.fault(["spec", "ports", position, "name"], "is required when there are several ports") if {
	count(_ports) > 1
	some position, port in _ports
	object.get(port, "name", "") == ""
}

findings contains fields.fault(["spec", "ports", position, key], words) if {
	some key in ["port", "nodePort"]
	uses := [[object.get(port, key, 0), _protocol(port)] | some port in _ports]
	some position in fields.repeats(uses)
	uses[position][0] != 0
	words := sprintf("%d/%s is already taken by an earlier entry", uses[position])
}

findings contains finding if {
	some position, port in _ports
	port.nodePort != 0
	finding := _node_port(["spec", "ports", position, "nodePort"], port.nodePort, _type)
}

_node_port(path, _, type) := object.union(finding, {"remedy": "Set `type: NodePort`, or remove `nodePort`."}) if {
	type in {"", "ClusterIP"}
	finding := fields.fault(path, "must not be set in a ClusterIP Service")
}

_node_port(path, number, type) := fields.bad_value(path, number, "must be 65535 or less") if {
	type in {"NodePort", "LoadBalancer"}
	number > 65535
} else := fields.warning(fields.bad_value(path, number, "is outside 30000 to 32767, a cluster's range by default")) if {
	type in {"NodePort", "LoadBalancer"}
	number != min([max([number, 30000]), 32767])
}

_protocol(port) := port.protocol if {
	port.protocol != ""
} else := "TCP"

_port := {
	"required": ["port"],
	"fields": {
		"appProtocol": {"pointer": true, "format": "qualified_name"},
		"name": {"format": "dns_label"},
		"port": {"min": 1, "max": 65535},
		"protocol": {"enum": ["TCP", "UDP", "SCTP"]},
	},
}
