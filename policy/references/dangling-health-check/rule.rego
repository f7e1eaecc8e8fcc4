# METADATA
# title: Flux health check waits for nothing
# description: >-
#   A Kustomization whose `healthChecks` name an object that does not exist never becomes ready, and holds back all
#   that depends on it. With `wait: true` Flux ignores the list.
# custom:
#   severity: error
#   kinds: [kustomize.toolkit.fluxcd.io/Kustomization]
#   needs: [Workload, helm.toolkit.fluxcd.io/HelmRelease]
#   when: [healthChecks]
#   remedy: Give the kind, namespace and name that the object has once it is applied.
package policy.dangling_health_check

import data.lib.facts
import data.lib.inventory
import data.lib.references
import data.lib.workloads

findings contains finding if {
	some finding in references.findings_for({link |
		some link in references.broken
		link.relation == "waits for"
		_visible(link)
	})
}

_visible(_) if facts.accounted

# Where only some kinds are synced, an object of another kind may well exist.
_visible(link) if workloads.kinds[inventory.bare_kind(link.kind)]

_visible(link) if link.kind == "helm.toolkit.fluxcd.io/HelmRelease"
