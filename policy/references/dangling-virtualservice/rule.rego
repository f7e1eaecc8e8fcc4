# METADATA
# title: VirtualService leads to no Service, port or subset
# description: >-
#   Istio fails the requests for a destination that does not exist. Hosts outside the cluster are not judged.
# custom:
#   severity: error
#   kinds: [networking.istio.io/VirtualService]
#   needs: [Service, networking.istio.io/DestinationRule, networking.istio.io/ServiceEntry]
#   remedy: Name an existing Service, one of its ports, and a subset that its DestinationRule defines.
package policy.dangling_virtualservice

import data.lib.facts
import data.lib.inventory
import data.lib.references
import data.lib.relations
import data.lib.wording

findings contains finding if some finding in references.findings_of({"routes to"})

findings contains references.contradicted({"msg": msg, "path": subset.path, "related": sort(subset.rules)}, min(subset.rules), []) if {
	some subset in relations.subsets
	count(subset.rules) > 0
	defined := {item.name | some ref in subset.rules; some item in inventory.resolve(ref).spec.subsets}
	not subset.name in defined
	not facts.any_unfilled(defined | {subset.name})

	msg := sprintf("the DestinationRule for %q has no subset %q; it has %s", [
		subset.host, subset.name,
		wording.list(sort(defined)),
	])
}

findings contains {"msg": msg, "path": subset.path, "severity": "warning"} if {
	some subset in relations.subsets
	count(subset.rules) == 0

	# A host that is not in the set is its own finding, or has its rule elsewhere too.
	inventory.find(subset.service[0], "Service", subset.service[1])
	not relations.supplied({"kind": "DestinationRule", "namespace": subset.service[0], "name": subset.service[1]})

	msg := sprintf("no DestinationRule for %q defines the subset %q", [subset.host, subset.name])
}
