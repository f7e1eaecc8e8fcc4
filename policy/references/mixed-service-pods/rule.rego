# METADATA
# title: Service also selects pods without its port
# description: >-
#   A `targetPort` that is a number makes an endpoint of every selected pod. When one workload declares the port and
#   another declares none of the Service's ports, a share of the requests is probably refused.
# custom:
#   severity: warning
#   kinds: [Service]
#   needs: [Workload]
#   when: [selector]
#   remedy: Add a label to the selector that only the serving pods have, or name the port in `targetPort`.
package policy.mixed_service_pods

import data.lib.inventory
import data.lib.references
import data.lib.relations
import data.lib.wording

findings contains {"msg": msg, "path": ["spec", "selector"], "related": related} if {
	not input.object.spec.clusterIP == "None"
	numbers_wanted := {target | some target in _targets; is_number(target)}
	some selection in relations.selections

	# Reading the ports of more, for every Service, would take quadratic time.
	count(inventory.candidates("pods", input.namespace, selection.selector)) in numbers.range(2, 50)
	selected := relations.selected(selection)
	serving := {ref | some ref in selected; count(_declared(ref) & numbers_wanted) > 0}
	idle := sort({ref | some ref in selected; _runs(ref); count(_declared(ref) & _targets) == 0})

	related := [object.union(ref, {"msg": "selected too"}) | some ref in idle]
	msg := sprintf("the selector matches %s, which declares port %v, and also %s, which does not", [
		wording.ref(min(serving), input.namespace), min(_declared(min(serving)) & numbers_wanted),
		wording.ref(idle[0], input.namespace),
	])
}

_targets contains object.get(port, "targetPort", port.port) if some port in input.object.spec.ports

_declared(ref) := {port[field] | some port in references.pod_ports(ref); some field in ["containerPort", "name"]}

_runs(ref) if {
	inventory.pod_of(ref).spec.containers[0]
	not inventory.resolve(ref).spec.replicas == 0
}
