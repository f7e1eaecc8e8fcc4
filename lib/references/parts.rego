package lib.references

import data.lib.facts
import data.lib.inventory
import data.lib.products
import data.lib.relations
import data.lib.spelling
import data.lib.wording

# A link's target: the object of the set, or the Secret as its only maker makes it.
contents_of(link) := resource if {
	resource := target_of(link)
} else := {"data": {key: "" | some key in keys}} if {
	link.kind == "Secret"
	keys := products.secret_keys(inventory.resolve(_maker(link)), link.name)
}

_maker(link) := maker.ref if [maker] := [maker | some maker in relations.makers(link)]

_key_fields := ["data", "stringData", "binaryData"]

# Whether a link names a key, port or listener that its target certainly does not have.
lacks_part(link, resource) if {
	link.part.sort == "key"
	link.part.value != ""
	not link.part.value in keys_of(resource)
	not facts.unfilled(link.part.value)
	not facts.any_unfilled(keys_of(resource))
	not is_filled_in(link, resource)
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
	not facts.any_unfilled({link.part.value} | {value | some port in resource.spec.ports; some value in port})
	not relations.supplied(link)

	# A quoted number is a mistake of type, which is another finding.
	not link.part.value in {sprintf("%v", [port.port]) | some port in resource.spec.ports}
}

lacks_part(link, resource) if {
	link.part.sort == "listener"
	not link.part.value in _listeners_of(resource)
	not facts.any_unfilled(_listeners_of(resource))
}

_listeners_of(gateway) := {listener.name | some listener in gateway.spec.listeners}

# Prometheus matches a number against the ports of the pods, not those of the Service.
_names_pod_port(link) if {
	link.relation == "alerts"
	is_number(link.part.value)
}

# A headless Service's name leads straight to its pods.
_names_pod_port(link) if {
	link.guessed
	target_of(link).spec.clusterIP == "None"
}

keys_of(resource) := {key | some field in _key_fields; some key, _ in resource[field]}

_comparable_keys(part, resource) := spelling.comparable(part.value, keys_of(resource))

# Whether a controller adds keys to a link's target.
is_filled_in(_, resource) if resource.type == "kubernetes.io/service-account-token"

is_filled_in(_, resource) if {
	some field in ["annotations", "labels"]
	some key, _ in resource.metadata[field]
	regex.match(`inject-.*ca-?bundle|secret-generator|/replicate-from$|/reflects$|/managed$`, key)
}

is_filled_in(link, _) if {
	relations.target(link)
	count(relations.makers(link)) > 0
}

is_filled_in(link, _) if relations.is_external(link)

# The finding for a link whose target lacks the part.
contradiction(link) := contradicted(object.union_n([found, _about(link, false), mended]), ref, doubts) if {
	resource := contents_of(link)
	[ref, lack, related] := _lack(link)
	doubts := [link | _may_work(link, resource)]
	found := {"msg": concat("; ", [lack, alternatives(link.part, resource)]), "path": link.part.path, "related": [related]}
	mended := {"replacement": key |
		link.part.sort == "key"
		is_written(link.part.path, link.part.value)
		[key] := [key | some key, "typo" in spelling.slips(link.part.value, _comparable_keys(link.part, resource))]
	}
}

# The ref of the target or its maker, the words for what it lacks, and the place to show.
_lack(link) := [ref, words, object.union(ref, {"msg": "the target", "path": _listed_at[link.part.sort]})] if {
	ref := relations.target(link)
	words := sprintf("%s has no %s %s", [wording.ref(ref, input.namespace), link.part.sort, wording.literal(link.part.value)])
} else := [ref, words, object.union(ref, {"msg": "makes the Secret", "path": ["metadata", "name"]})] if {
	ref := _maker(link)
	words := sprintf("%s makes the Secret %q without a key %q", [wording.ref(ref, input.namespace), link.name, link.part.value])
}

_may_work(link, _) if link.guessed

# Only a chart's values name one in this way, and most charts make no route unless they are told to.
_may_work(link, _) if link.part.sort == "listener"

# An object without any key is a placeholder that something fills at run time.
_may_work(link, resource) if {
	link.part.sort == "key"
	count(keys_of(resource)) == 0
}

# ingress-nginx also takes a Service's targetPort.
_may_work(link, resource) if {
	resource.spec.ports[_].targetPort == link.part.value
	some path in [["spec", "ingressClassName"], ["metadata", "annotations", "kubernetes.io/ingress.class"]]
	contains(object.get(input.object, path, ""), "nginx")
}

# For a key this is the name, so that no report shows a line of a Secret's data.
_listed_at := {"key": ["metadata", "name"], "listener": ["spec", "listeners"], "port": ["spec", "ports"]}

# What the target has in place of a part.
alternatives(part, resource) := sprintf("did you mean %q?", [spelling.closest(part.value, alike)]) if {
	part.sort == "key"
	alike := spelling.near(part.value, _comparable_keys(part, resource))
	count(alike) > 0
} else := sprintf("it has %s", [wording.list(sort(keys_of(resource)))]) if {
	part.sort == "key"
} else := sprintf("it has %s", [wording.list(sort(_listeners_of(resource)))]) if {
	part.sort == "listener"
} else := sprintf("that is the targetPort of its port %v", [ports[0]]) if {
	ports := [port.port | some port in resource.spec.ports; port.targetPort == part.value]
} else := sprintf("it has %s", [wording.list([_port_text(port) | some port in resource.spec.ports])])

_port_text(port) := sprintf("%v (%s)", [port.port, port.name]) if {
	port.name != ""
} else := sprintf("%v", [port.port])
