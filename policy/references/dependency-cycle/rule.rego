# METADATA
# title: Flux objects depend on each other
# description: Each Kustomization or HelmRelease of a circle of `dependsOn` waits for the next, so Flux applies none of them.
# custom:
#   severity: error
#   kinds: [helm.toolkit.fluxcd.io/HelmRelease, kustomize.toolkit.fluxcd.io/Kustomization]
#   needs: [helm.toolkit.fluxcd.io/HelmRelease, kustomize.toolkit.fluxcd.io/Kustomization]
#   remedy: Remove one of the dependencies.
package policy.dependency_cycle

import data.lib.index
import data.lib.relations

findings contains {"msg": msg, "path": link.path} if {
	own := concat("/", [input.namespace, input.object.metadata.name])
	some link in relations.links
	link.relation == "depends on"
	other := concat("/", [link.namespace, link.name])

	# regal ignore:unresolved-reference
	_leads_to(index.dependencies[""][link.kind], other, own)
	msg := sprintf("%s %s waits in turn for this one, so Flux applies neither", [input.object.kind, other])
}

_leads_to(_, start, end) if start == end

# The end itself need not be in the graph, as a new object is not in Gatekeeper's inventory.
_leads_to(awaited, start, end) if {
	some reached in graph.reachable(awaited, [start])
	end in awaited[reached]
}
