# METADATA
# title: Replicas may all land on one node
# description: >-
#   Replicas that share a node go down with it. Pod anti-affinity, a topology spread constraint or a host port keeps
#   them apart.
# custom:
#   severity: warning
#   remedy: Add a `topologySpreadConstraints` entry on `kubernetes.io/hostname` that selects the pod's own labels.
#   kinds: [Workload]
#   kube_linter: anti-affinity
#   params: {minReplicas: 2, topologyKey: ""}
#   param_info:
#     minReplicas:
#       doc: Workloads with fewer replicas are not judged.
#     topologyKey:
#       doc: The topology key to spread over. When empty, the well-known keys for node, zone and region.
#       format: matcher
package policy.no_anti_affinity

import data.lib.matchers
import data.lib.scaling
import data.lib.selectors
import data.lib.workloads

findings contains {"msg": msg, "path": ["spec", "replicas"]} if {
	not _kept_apart

	replicas := scaling.replicas(input.object)
	replicas >= input.params.minReplicas
	workloads.pod

	msg := sprintf("replicas is %v, and %s", [replicas, _lack])
}

_kept_apart if {
	some term in _terms
	_separates(input.params.topologyKey, term.topologyKey)
	_covers_own_namespace(term)
	selectors.matches(term.labelSelector, object.get(workloads.pod.metadata, "labels", {}))
} else if {
	input.params.topologyKey == ""
	some container in workloads.pod.spec.containers
	some port in container.ports
	port.hostPort > 0
}

_terms contains term if some term in workloads.pod.spec.topologySpreadConstraints

_terms contains term if {
	some term in workloads.pod.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution
}

_terms contains weighted.podAffinityTerm if {
	some weighted in workloads.pod.spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution
}

# Pods in different zones are on different nodes too.
_separates("", key) if key in {"kubernetes.io/hostname", "topology.kubernetes.io/zone", "topology.kubernetes.io/region"}

_separates(pattern, key) if {
	pattern != ""
	matchers.matches(pattern, key)
}

_covers_own_namespace(term) if {
	not term.namespaces[0]
} else if {
	input.namespace in term.namespaces
} else if {
	term.namespaceSelector
}

default _lack := "the anti-affinity or spread constraint does not select the workload's own pods"

_lack := "no anti-affinity or spread constraint keeps the pods apart" if {
	count(_terms) == 0
} else := "no anti-affinity or spread constraint has a topologyKey that keeps the pods apart" if {
	every term in _terms {
		not _separates(input.params.topologyKey, object.get(term, "topologyKey", ""))
	}
}
