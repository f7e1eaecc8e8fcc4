# METADATA
# title: Container port is out of range or repeated
# description: >-
#   A container's ports each need a number from 1 to 65535, a known protocol and a name of their own. A create
#   accepts the same port twice, but server-side apply does not, so that is a warning.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [ports]
#   remedy: Give each port its own name and number, and spell the protocol in capitals.
package policy.container_ports

import data.lib.facts
import data.lib.fields
import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	some finding in union({_malformed(container), _named_twice(container), _listed_twice(container)})
}

_malformed(container) := {finding |
	some position, _ in container.spec.ports
	some finding in podspec.check(podspec.part(container, ["ports", position]), _port)
}

_named_twice(container) := {podspec.bad_value(container, ["ports", position, "name"], "is already the name of another port") |
	some position in _repeated_names(container.spec.ports)
}

_listed_twice(container) := {fields.warning(podspec.bad_value(container, ["ports", position, "containerPort"], words)) |
	words := "is listed twice with one protocol, which server-side apply refuses"
	ports := container.spec.ports
	facts.method != "server-side"

	# On the host network this is a clash of host ports.
	not workloads.pod.spec.hostNetwork
	keys := [[object.get(port, "containerPort", 0), podspec.protocol(port)] | some port in ports]
	some position in (fields.repeats(keys) - _repeated_names(ports))
	keys[position][0] != 0
}

_repeated_names(ports) := {position |
	some position in fields.repeats([object.get(port, "name", "") | some port in ports])
	ports[position].name != ""
}

_port := {
	"required": ["containerPort"],
	"fields": {"containerPort": {"port": true, "pointer": true}, "protocol": {"enum": ["TCP", "UDP", "SCTP"]}},
}
