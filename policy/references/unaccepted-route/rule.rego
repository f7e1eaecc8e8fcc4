# METADATA
# title: No listener of the Gateway accepts the route
# description: >-
#   A route attaches only to a listener that has its `sectionName` and `port`, allows its kind and namespace, and
#   shares a hostname with it. Without `allowedRoutes`, a listener takes only the routes of its own namespace.
# custom:
#   severity: error
#   kinds:
#     - gateway.networking.k8s.io/HTTPRoute
#     - gateway.networking.k8s.io/GRPCRoute
#     - gateway.networking.k8s.io/TCPRoute
#     - gateway.networking.k8s.io/TLSRoute
#     - gateway.networking.k8s.io/UDPRoute
#   needs: [gateway.networking.k8s.io/Gateway, Namespace]
#   when: [parentRefs]
#   remedy: Correct `sectionName` or the hostnames, or allow the route in the listener's `allowedRoutes`.
package policy.unaccepted_route

import data.lib.facts
import data.lib.inventory
import data.lib.references
import data.lib.relations
import data.lib.selectors
import data.lib.spelling
import data.lib.wording

findings contains references.contradicted(finding, ref, doubts) if {
	some link in relations.links
	link.relation == "attaches to"
	ref := relations.target(link)
	startswith(ref.apiVersion, "gateway.networking.")
	listeners := inventory.resolve(ref).spec.listeners
	count(listeners) > 0

	path := array.slice(link.path, 0, 3)
	refusal := _refusal(object.get(input.object, path, {}), path, ref.namespace, listeners)
	doubts := object.get(refusal, "doubts", [])
	finding := object.union(object.filter(refusal, ["path", "replacement"]), {
		"msg": concat(" ", [wording.ref(ref, input.namespace), refusal.words]),
		"related": [object.union(ref, {"msg": "the parent", "path": ["spec", "listeners"]})],
	})
}

# The first test that leaves none of the listeners.
_refusal(parent, path, home, listeners) := object.union(refusal, {"replacement": name | some name in meant; count(meant) == 1}) if {
	_named(parent, listeners) == []
	names := {listener.name | some listener in listeners}
	meant := {name | some name, "typo" in spelling.slips(parent.sectionName, names)}
	refusal := {
		"words": sprintf("has no listener %q; it has %s", [parent.sectionName, wording.list(sort(names))]),
		"path": array.concat(path, ["sectionName"]),
	}
} else := {"words": sprintf("has no such listener on port %v", [parent.port]), "path": array.concat(path, ["port"])} if {
	_chosen(parent, listeners) == []
} else := {"words": sprintf("takes no %s on %s", [input.object.kind, _listed(_chosen(parent, listeners))]), "path": path} if {
	_of_kind(parent, listeners) == []
} else := {"words": words, "path": path, "doubts": [listener | some listener in fitting; _selects_by_own_label(listener)]} if {
	fitting := _of_kind(parent, listeners)
	[listener | some listener in fitting; _allows_namespace(listener, home)] == []
	words := sprintf("takes no route from namespace %q on %s", [input.namespace, _listed(fitting)])
} else := {"words": words, "path": ["spec", "hostnames"]} if {
	allowing := [listener | some listener in _of_kind(parent, listeners); _allows_namespace(listener, home)]
	[listener | some listener in allowing; _shares_hostname(listener)] == []
	words := sprintf("serves none of these hostnames; it serves %s", [wording.list(sort({each.hostname | some each in allowing}))])
}

_listed(listeners) := concat(" ", ["its listener", concat(" or ", [sprintf("%q", [listener.name]) | some listener in listeners])])

_named(parent, listeners) := [listener | some listener in listeners; _fits(parent, "sectionName", object.get(listener, "name", ""))]

_chosen(parent, listeners) := [listener | some listener in _named(parent, listeners); _has_port(parent, listener)]

_has_port(parent, listener) if _fits(parent, "port", object.get(listener, "port", 0))

_of_kind(parent, listeners) := [listener | some listener in _chosen(parent, listeners); _allows_kind(listener)]

_fits(parent, field, value) if object.get(parent, field, value) == value

_fits(parent, field, value) if facts.any_unfilled([parent[field], value])

_allows_kind(listener) if listener.allowedRoutes.kinds[_].kind == input.object.kind

_allows_kind(listener) if {
	not listener.allowedRoutes.kinds[0]
	input.object.kind in object.get(_protocol_kinds, object.get(listener, "protocol", ""), {input.object.kind})
}

_protocol_kinds := {
	"HTTP": {"GRPCRoute", "HTTPRoute"},
	"HTTPS": {"GRPCRoute", "HTTPRoute"},
	"TCP": {"TCPRoute"},
	"TLS": {"TCPRoute", "TLSRoute"},
	"UDP": {"UDPRoute"},
}

_from(listener) := object.get(listener, ["allowedRoutes", "namespaces", "from"], "Same")

_allows_namespace(listener, _) if not _from(listener) in {"Same", "Selector"}

_allows_namespace(listener, home) if {
	_from(listener) == "Same"
	home == input.namespace
}

_allows_namespace(_, home) if facts.any_unfilled([home, input.namespace])

_allows_namespace(listener, _) if {
	_from(listener) == "Selector"
	inventory.may_select_namespace(listener.allowedRoutes.namespaces.selector, input.namespace)
}

# A deployer or an administrator may give the namespace more labels than its manifest has.
_selects_by_own_label(listener) if {
	_from(listener) == "Selector"
	selectors.keys(listener.allowedRoutes.namespaces.selector) != {"kubernetes.io/metadata.name"}
}

_shares_hostname(listener) if object.get(listener, "hostname", "") == ""

_shares_hostname(_) if not input.object.spec.hostnames[0]

_shares_hostname(listener) if facts.any_unfilled(array.concat([listener.hostname], input.object.spec.hostnames))

_shares_hostname(listener) if {
	some hostname in input.object.spec.hostnames
	some [pattern, name] in [[listener.hostname, hostname], [hostname, listener.hostname]]
	_covers(pattern, name)
}

_covers(pattern, name) if {
	pattern == name
} else if {
	startswith(pattern, "*.")
	endswith(name, substring(pattern, 1, -1))
}
