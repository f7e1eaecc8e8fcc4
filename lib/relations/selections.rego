package lib.relations

import data.lib.inventory
import data.lib.workloads

# The judged object's references by label, each {"relation", "table", "namespaces", "selector", "path"}.
# The table is "pods" or "services", and the selector a LabelSelector. "optional" and "vital" are as in a link.
selections contains selection if {
	input.object.kind == "Service"
	group == ""
	not input.object.spec.type == "ExternalName"
	count(input.object.spec.selector) > 0
	selection := {
		"relation": "selects", "table": "pods", "namespaces": [input.namespace], "vital": true,
		"selector": {"matchLabels": input.object.spec.selector}, "path": ["spec", "selector"],
	}
}

selections contains selection if {
	[relation, table, field] := _selector_row(input.object.apiVersion, input.object.kind)
	selection := {
		"relation": relation, "table": table, "namespaces": _selected_namespaces,
		"selector": input.object.spec[field], "path": ["spec", field],
	}
}

selections contains selection if {
	input.object.kind == "NetworkPolicy"
	group == "networking.k8s.io"
	some direction, field in {"ingress": "from", "egress": "to"}
	some rule, peers in input.object.spec[direction]
	some position, peer in peers[field]
	count(peer.podSelector) > 0

	# The set rarely holds all of another namespace, so such a peer is drawn but not judged.
	selection := {
		"relation": "allows", "table": "pods", "namespaces": _peer_namespaces(peer), "selector": peer.podSelector,
		"path": ["spec", direction, rule, field, position, "podSelector"], "optional": "namespaceSelector" in object.keys(peer),
	}
}

selections contains selection if {
	input.object.kind == "DestinationRule"
	[namespace, name] := _configured_service(input.object, input.namespace)
	labels := inventory.get(namespace, "Service", name).spec.selector

	# A Service without pods is its own finding.
	inventory.selects_any("pods", namespace, {"matchLabels": labels})
	some position, subset in input.object.spec.subsets
	selection := {
		"relation": "subset", "table": "pods", "namespaces": [namespace],
		"selector": {"matchLabels": object.union(labels, subset.labels)}, "path": ["spec", "subsets", position, "labels"],
	}
}

# A type's relation, its table, and the field of spec that holds its LabelSelector.
_selector_row(api_version, kind) := {
	"networking.k8s.io/NetworkPolicy": ["isolates", "pods", "podSelector"],
	"policy/PodDisruptionBudget": ["protects", "pods", "selector"],
	"monitoring.coreos.com/PodMonitor": ["scrapes", "pods", "selector"],
	"monitoring.coreos.com/ServiceMonitor": ["scrapes", "services", "selector"],
}[concat("/", [workloads.group_of(api_version), kind])]

_selected_namespaces := inventory.namespaces if {
	input.object.spec.namespaceSelector.any == true
} else := names if {
	names := input.object.spec.namespaceSelector.matchNames
	count(names) > 0
} else := [input.namespace]

_peer_namespaces(peer) := [input.namespace] if {
	not peer.namespaceSelector
} else := [peer.namespaceSelector.matchLabels["kubernetes.io/metadata.name"]]

# The refs of what a selection selects.
selected(selection) := {ref |
	some namespace in selection.namespaces
	some ref in inventory.selected(selection.table, namespace, selection.selector)
}

selects_any(selection) if {
	some namespace in selection.namespaces
	inventory.selects_any(selection.table, namespace, selection.selector)
}

# The refs of the Endpoints and EndpointSlices that belong to the judged Service.
endpoints contains inventory.find(input.namespace, "Endpoints", _service_name)

endpoints contains ref if {
	some ref in inventory.endpoint_slices_of(input.namespace, _service_name)
}

_service_name := input.object.metadata.name if {
	input.object.kind == "Service"
	group == ""
}
