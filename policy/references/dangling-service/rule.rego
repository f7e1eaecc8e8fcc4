# METADATA
# title: Service selects no pods
# description: Traffic sent to this Service reaches nothing.
# custom:
#   severity: error
#   kinds: [Service]
#   needs: [Workload, Endpoints, EndpointSlice]
#   remedy: Give the selector the labels of the workload's pod template, or remove the Service.
#   kube_linter: dangling-service
#   params: {ignoredLabels: []}
#   param_info:
#     ignoredLabels: {doc: Selector keys to leave out because something adds them to pods at run time.}
package policy.dangling_service

import data.lib.references
import data.lib.relations

findings contains references.selection_finding(selection) if {
	not _is_global
	some written in relations.selections
	labels := object.remove(written.selector.matchLabels, input.params.ignoredLabels)
	selection := object.union(object.remove(written, ["selector"]), {"selector": {"matchLabels": labels}})
	relations.selects_nothing(selection)
}

findings contains finding if {
	count(object.get(input.object, ["spec", "selector"], {})) == 0
	not input.object.spec.type == "ExternalName"
	not _is_global

	# An owner manages the endpoints itself.
	not input.object.metadata.ownerReferences[0]
	count(relations.endpoints) == 0
	not relations.supplied({"kind": "Service", "namespace": input.namespace, "name": input.object.metadata.name})

	finding := {
		"msg": "the Service has no selector, and the set has no EndpointSlice or Endpoints for it",
		"path": ["spec", "selector"],
		"remedy": "Add a selector, or an EndpointSlice with the label `kubernetes.io/service-name`.",
		"severity": "warning",
	}
}

# Cilium gives such a Service the endpoints of its namesakes in other clusters.
_is_global if {
	some key in ["io.cilium/global-service", "service.cilium.io/global"]
	lower(input.object.metadata.annotations[key]) == "true"
}
