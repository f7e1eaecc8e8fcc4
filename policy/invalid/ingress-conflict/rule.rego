# METADATA
# title: Two Ingresses claim one host and path
# description: >-
#   The server accepts both, but their controller serves only one, and ingress-nginx refuses the second. A canary, or
#   an Ingress with a load balancer of its own, is no conflict.
# custom:
#   severity: error
#   kinds: [Ingress]
#   needs: [Ingress]
#   remedy: Give one of them another host, path or class, or remove it.
package policy.ingress_conflict

import data.lib.facts
import data.lib.index
import data.lib.ingresses
import data.lib.references
import data.lib.wording

findings contains object.union(references.lowered_by(_doubts(claim, other)), finding) if {
	some claim in ingresses.claims(input.object)
	not facts.any_unfilled([claim.host, claim.route])

	# regal ignore:unresolved-reference
	other := [other | some other in index.claimants[""][claim.key]; [other.ref.namespace, other.ref.name] != _own][0]
	finding := {
		"msg": sprintf("%s claims %s%s too, in the same class", [wording.ref(other.ref, input.namespace), claim.host, claim.route]),
		"path": array.concat(claim.path, ["path"]),
		"related": [object.union(other.ref, {"msg": "the other Ingress"})],
	}
}

_own := [input.namespace, input.object.metadata.name]

# Without a deployer, two namespaces may well stand for two clusters.
_doubts(claim, other) := [other] if {
	other.ref.namespace != input.namespace
	not facts.claimed
} else := [] if {
	contains(ingresses.class(input.object), "nginx")
} else := [other | _may_be_harmless(claim, other)]

# Some controllers give an Ingress without a host an address of its own.
_may_be_harmless(claim, _) if claim.host == ""

_may_be_harmless(claim, other) if [input.namespace, claim.backend] == [other.ref.namespace, other.backend]
