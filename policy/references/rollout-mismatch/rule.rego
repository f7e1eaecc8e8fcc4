# METADATA
# title: Rollout does not fit what it steers or runs
# description: >-
#   The controller marks a Rollout invalid when a steered Service selects a label that the pod template lacks, its
#   Ingress or VirtualService does not route to its Services, or an analysis lacks an argument, repeats a metric or
#   never ends.
# custom:
#   severity: error
#   kinds: [argoproj.io/Rollout]
#   needs:
#     - Service
#     - Deployment
#     - Ingress
#     - argoproj.io/AnalysisTemplate
#     - argoproj.io/ClusterAnalysisTemplate
#     - networking.istio.io/VirtualService
#   remedy: Change the Rollout or the object that it names, so that the two agree.
package policy.rollout_mismatch

import data.lib.facts
import data.lib.inventory
import data.lib.references
import data.lib.relations
import data.lib.wording
import data.lib.workloads

findings contains _finding(link.path, relations.target(link), words) if {
	some link in relations.links
	link.relation == "steers"
	some words in _faults(link.kind, link, references.target_of(link))
}

_finding(path, ref, words) := references.contradicted({"msg": msg, "path": path, "related": [related]}, ref, []) if {
	msg := concat(" ", [wording.ref(ref, input.namespace), words])
	related := object.union(ref, {"msg": "the target"})
}

_canary := input.object.spec.strategy.canary

_template_labels := object.get(pod.metadata, "labels", {}) if {
	lender := input.object.spec.workloadRef
	pod := workloads.pod_of(inventory.get(input.namespace, lender.kind, lender.name))
} else := object.get(workloads.pod.metadata, "labels", {})

_faults("Service", _, resource) := {sprintf("selects %s=%v, which the pod template itself must have", [key, value]) |
	_template_labels
	some key, value in object.remove(resource.spec.selector, ["rollouts-pod-template-hash"])
	not _template_labels[key] == value
	not facts.any_unfilled([key, value, object.get(_template_labels, key, "")])
} | {sprintf("is steered by the Rollout %q", [owner]) |
	owner := resource.metadata.annotations["argo-rollouts.argoproj.io/managed-by-rollouts"]
	owner != input.object.metadata.name
}

_faults("Ingress", link, resource) := {sprintf("has no rule that routes to the Service %q", [wanted]) |
	link.path[5] != "additionalStableIngresses"
	wanted := _entry_service(link.path[4])
	backends := {name |
		backend := resource.spec.rules[_].http.paths[_].backend
		name := object.get(backend, ["service", "name"], object.get(backend, "serviceName", ""))
	}
	not wanted in backends
	not facts.any_unfilled(backends | {wanted})
}

_faults("networking.istio.io/VirtualService", link, resource) := _route_faults(steered, resource.spec) if {
	steered := object.get(input.object, array.slice(link.path, 0, count(link.path) - 1), {})
}

_entry_service("alb") := _canary.trafficRouting.alb.rootService

_entry_service(router) := _canary.stableService if not _canary.trafficRouting[router].rootService
