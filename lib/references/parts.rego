package lib.references

import data.lib.relations
import data.lib.spelling
import data.lib.wording

_key_fields := ["data", "stringData", "binaryData"]

# Whether a link names a key or port that its target certainly does not have.
lacks_part(link, resource) if {
	link.part.sort == "key"
	link.part.value != ""
	not link.part.value in _keys(resource)
	not relations.unexpanded(concat("", _keys(resource) | {link.part.value}))
	not _filled_in(resource)
}

lacks_part(link, resource) if {
	link.part.sort == "port"
	link.kind == "Service"
	count(resource.spec.ports) > 0
	every port in resource.spec.ports {
		port.port != link.part.value
		not port.name == link.part.value
	}
	not resource.spec.type == "ExternalName"
	not _names_pod_port(link)
	not contains(json.marshal([link.part.value, resource.spec.ports]), "$")

	# A quoted number is a mistake of type, which is another finding.
	not link.part.value in {sprintf("%v", [port.port]) | some port in resource.spec.ports}
}

# Prometheus matches a number against the ports of the pods, not those of the Service.
_names_pod_port(link) if {
	link.relation == "alerts"
	is_number(link.part.value)
}

_keys(resource) := {key | some field in _key_fields; some key, _ in resource[field]}

# A controller adds keys to the object.
_filled_in(resource) if resource.type == "kubernetes.io/service-account-token"

_filled_in(resource) if {
	some field in ["annotations", "labels"]
	some key, _ in resource.metadata[field]
	regex.match(`inject-.*ca-?bundle|secret-generator|/replicate-from$|/reflects$|/managed$`, key)
}

# The finding for a link whose target lacks the part.
contradiction(link) := object.union(lowered, {"msg": msg, "path": link.part.path, "related": [related]}) if {
	resource := target_of(link)
	ref := relations.target(link)
	lowered := object.union(lowered_by([link | _may_work(link, resource)]), _about(link, false))
	related := object.union(ref, {"msg": "the target", "path": _listed_at[link.part.sort]})
	msg := sprintf("%s has no %s %s; %s", [
		wording.ref(ref, input.namespace), link.part.sort,
		json.marshal(link.part.value), _alternatives(link.part, resource),
	])
}

# An object without any key is a placeholder that something fills at run time.
_may_work(link, resource) if {
	link.part.sort == "key"
	count(_keys(resource)) == 0
}

# ingress-nginx also takes a Service's targetPort.
_may_work(link, resource) if {
	resource.spec.ports[_].targetPort == link.part.value
	some path in [["spec", "ingressClassName"], ["metadata", "annotations", "kubernetes.io/ingress.class"]]
	contains(object.get(input.object, path, ""), "nginx")
}

# For a key this is the name, so that no report shows a line of a Secret's data.
_listed_at := {"key": ["metadata", "name"], "port": ["spec", "ports"]}

_alternatives(part, resource) := sprintf("did you mean %q?", [spelling.closest(part.value, alike)]) if {
	part.sort == "key"
	alike := spelling.near(part.value, _keys(resource))
	count(alike) > 0
} else := sprintf("it has %s", [wording.list(sort(_keys(resource)))]) if {
	part.sort == "key"
} else := sprintf("that is the targetPort of its port %v", [ports[0]]) if {
	ports := [port.port | some port in resource.spec.ports; port.targetPort == part.value]
} else := sprintf("it has %s", [wording.list([_port_text(port) | some port in resource.spec.ports])])

_port_text(port) := sprintf("%v (%s)", [port.port, port.name]) if {
	port.name != ""
} else := sprintf("%v", [port.port])
