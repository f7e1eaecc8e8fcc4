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

import data.lib.references
import data.lib.relations

findings contains references.port_finding(selection, port.targetPort, protocol, path) if {
	some position, port in input.object.spec.ports
	is_string(port.targetPort)
	protocol := object.get(port, "protocol", "TCP")
	some selection in relations.selections
	path := ["spec", "ports", position, "targetPort"]
}
