# METADATA
# title: Service names a port that its pods lack
# description: A named `targetPort` that no selected pod declares gets no endpoints.
# custom:
#   severity: error
#   kinds: [Service]
#   needs: [Workload]
#   when: [targetPort]
#   remedy: Use the name of a container port, or declare a port of this name.
package policy.dangling_target_port

import data.lib.inventory
import data.lib.references
import data.lib.relations

findings contains references.port_finding(selection, port.targetPort, protocol, path) if {
	some position, port in input.object.spec.ports
	is_string(port.targetPort)
	not _plainly_declared(port)

	some selection in relations.selections
	protocol := object.get(port, "protocol", "TCP")
	path := ["spec", "ports", position, "targetPort"]
}

# The usual case, in few steps: one workload, whose container has the port.
_plainly_declared(port) if {
	declared := inventory.pod_spec(relations.sole_selected.ref).containers[_].ports[_]
	declared.name == port.targetPort
	object.get(declared, "protocol", "TCP") == object.get(port, "protocol", "TCP")
}
