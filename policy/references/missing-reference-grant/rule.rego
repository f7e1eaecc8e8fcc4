# METADATA
# title: No ReferenceGrant allows a reference to another namespace
# description: >-
#   A route's backend or a Gateway's certificate in another namespace is refused unless a ReferenceGrant in that
#   namespace allows it.
# custom:
#   severity: error
#   kinds:
#     - gateway.networking.k8s.io/HTTPRoute
#     - gateway.networking.k8s.io/GRPCRoute
#     - gateway.networking.k8s.io/TCPRoute
#     - gateway.networking.k8s.io/TLSRoute
#     - gateway.networking.k8s.io/UDPRoute
#     - gateway.networking.k8s.io/Gateway
#   needs: [gateway.networking.k8s.io/ReferenceGrant, Service, Secret, cert-manager.io/Certificate]
#   remedy: Add a ReferenceGrant to the target's namespace, from this object's kind and namespace to the target's kind.
package policy.missing_reference_grant

import data.lib.facts
import data.lib.inventory
import data.lib.references
import data.lib.relations
import data.lib.wording

findings contains references.contradicted({"msg": msg, "path": path}, target, doubts) if {
	some link in relations.links
	link.relation in {"routes to", "tls"}
	not link.namespace in {"", input.namespace}
	not facts.any_unfilled([link.namespace, input.namespace])
	_exists(link)
	not _is_granted(link)

	# In a mesh, a route whose parent is a Service needs no grant.
	not _has_only_service_parents

	target := {"kind": inventory.bare_kind(link.kind), "namespace": link.namespace, "name": link.name}
	doubts := facts.suppliers(link.namespace)
	path := array.concat(array.slice(link.path, 0, count(link.path) - 1), ["namespace"])
	msg := sprintf("no ReferenceGrant lets the %ss of namespace %q use %s", [input.object.kind, input.namespace, wording.ref(target, "")])
}

_exists(link) if relations.target(link)

_exists(link) if count(relations.makers(link)) > 0

_is_granted(link) if {
	some grant in inventory.objects(link.namespace, "gateway.networking.k8s.io/ReferenceGrant")
	some source in grant.spec.from
	source.kind == input.object.kind
	source.group == relations.group
	facts.may_become(source.namespace, input.namespace)
	some allowed in grant.spec.to
	allowed.kind == inventory.bare_kind(link.kind)
	facts.may_become(object.get(allowed, "name", link.name), link.name)
}

_is_granted(link) if relations.is_external({"kind": "ReferenceGrant", "namespace": link.namespace, "name": link.name})

_has_only_service_parents if {object.get(parent, "kind", "Gateway") | some parent in input.object.spec.parentRefs} == {"Service"}
