# METADATA
# title: Port name or target port is malformed
# description: >-
#   A container's port name, and a Service's `targetPort` when it is a name, has at most 15 lower-case letters,
#   digits and hyphens, with at least one letter. A numeric `targetPort` is from 1 to 65535.
# custom:
#   severity: error
#   kinds: [Workload, Service]
#   when: [ports]
#   remedy: Use a short lower-case name such as `http-metrics`, or an unquoted number for `targetPort`.
#   kube_linter: target-port
package policy.invalid_target_ports

import data.lib.fields
import data.lib.names
import data.lib.podspec
import data.lib.workloads

findings contains podspec.bad_value(container, ["ports", position, "name"], problem) if {
	some container in workloads.containers
	some position, problem in _name_problems(container.spec.ports)
}

findings contains finding if some finding in _target_faults(input.object.spec.ports)

_name_problems(ports) := {position: names.problem("port_name", port.name) | some position, port in ports; port.name != ""}

_target_faults(ports) := {fields.bad_port(["spec", "ports", position, "targetPort"], port.targetPort) |
	some position, port in ports
	not port.targetPort in {"", 0}
}
