package lib.references

import data.lib.facts
import data.lib.inventory
import data.lib.podspec
import data.lib.relations
import data.lib.wording
import data.lib.workloads

# The findings for the probes of this field, such as "livenessProbe", that name a port which their container lacks.
probe_findings(field) := {{"msg": msg, "path": array.concat(container.path, [field, handler, "port"])} |
	some container in workloads.containers
	name := container.spec[field][handler].port
	is_string(name)
	names := [port.name | some port in container.spec.ports]
	not name in names

	handler in {"httpGet", "tcpSocket"}
	_judgeable(name, names)
	msg := sprintf("container %q has no port named %q for its %s; it has %s", [container.name, name, field, wording.list(names)])
}

# The finding for a port name that nothing in a selection declares. The protocol is "" where any will do.
port_finding(selection, name, protocol, path) := result if {
	not _offered(selection, name, protocol)
	{"refs": refs, "names": names, "listed": listed} := _sampled_ports(selection)
	_judgeable(name, names)

	doubts := array.concat([ref | some ref in refs; _gains_sidecar(ref)], [selection | _broad(selection)])
	found := {
		"msg": sprintf("%s has no %sport named %q; it has %s", [
			wording.ref(refs[0], input.namespace), concat("", [concat("", [protocol, " "]) | name in names]),
			name, listed,
		]),
		"path": path,
		"related": [object.union(refs[0], {"msg": "selected"})],
	}
	result := contradicted(found, refs[0], doubts)
}

_sampled_ports(selection) := {"refs": refs, "names": {port.name | some port in ports}, "listed": listed} if {
	refs := sort(_sample(selection))
	ports := [port | some ref in refs; some port in _ports(selection.table, ref); port.name]
	listed := wording.list(sort({_named_port_text(port) | some port in ports}))
}

# A name that no port may have is another finding, and one with a variable is unknown.
_judgeable(name, names) if {
	regex.match(`^[a-z0-9-]*[a-z][a-z0-9-]*$`, name)
	not facts.any_unfilled(names)
}

# Service meshes add these to a pod as it is created.
_offered(selection, name, _) if {
	selection.table == "pods"
	regex.match(`^(http-envoy-prom|linkerd-(admin|proxy)|dapr-(http|grpc|internal|metrics))$`, name)
}

# Reading the ports of this many, for every selector, would take quadratic time.
_offered(selection, _, _) if {
	some namespace in selection.namespaces
	count(inventory.table_of(selection.table, namespace).members) > _most
	count(inventory.candidates(selection.table, namespace, selection.selector)) > _most
}

_offered(selection, name, protocol) if {
	some namespace in selection.namespaces
	some id, _ in inventory.candidates(selection.table, namespace, selection.selector)
	member := inventory.table_of(selection.table, namespace).members[id]
	_declares(selection.table, member.ref, name, protocol)
	inventory.selects(selection.selector, member)
}

_most := 500

_declares(table, ref, name, protocol) if [name, protocol] in _named_ports(table, ref)

# The ports of an operator's pods, or of a template that is not there, are unknown.
_declares("pods", ref, _, _) if not _has_containers(ref)

_named_ports(table, ref) := {[port.name, protocol] |
	some port in _ports(table, ref)
	some protocol in ["", object.get(port, "protocol", "TCP")]
}

_has_containers(ref) if inventory.pod_of(ref).spec.containers[0]

# What a selection selects in the first namespace where it finds something.
_sample(selection) := [refs |
	some namespace in selection.namespaces
	refs := inventory.selected(selection.table, namespace, selection.selector)
	count(refs) > 0
][0]

_ports("services", ref) := inventory.resolve(ref).spec.ports

_ports("pods", ref) := pod_ports(ref)

# The ports of a workload's pods. An ordinary init container has ended before its pod serves.
pod_ports(ref) := [port |
	some container in workloads.containers_of(inventory.pod_of(ref))
	podspec.is_long_running(container)
	some port in container.spec.ports
]

# Such a monitor is meant for more than this set holds.
_broad(_) if input.object.spec.namespaceSelector.any == true

_broad(selection) if count(object.get(selection.selector, "matchLabels", {})) == 0

# An operator labels the Services that it makes with their resource's kind.
_broad(selection) if {
	selection.table == "services"
	some namespace in selection.namespaces
	some resource in _custom_resources(namespace)
	lower(resource.ref.kind) in selection.selector.matchLabels
}

_gains_sidecar(ref) if {
	some field in ["annotations", "labels"]
	some key, value in inventory.pod_of(ref).metadata[field]
	regex.match(`inject|sidecar`, key)
	not value in {"false", "disabled"}
}

_named_port_text(port) := sprintf("%s (%s)", [port.name, port.protocol]) if {
	port.protocol != "TCP"
} else := port.name

# The findings for a ServiceMonitor or PodMonitor, whose endpoints are in this field of spec.
monitor_findings(field) := unselected("scrapes") | {port_finding(selection, endpoint.port, "", path) |
	some selection in relations.selections
	some position, endpoint in input.object.spec[field]
	not relations.selection_supplied(selection)
	path := ["spec", field, position, "port"]
}
