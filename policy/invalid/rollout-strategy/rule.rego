# METADATA
# title: Rollout's strategy or workloadRef is invalid
# description: >-
#   The Argo Rollouts controller marks a Rollout InvalidSpec, and does not run it, unless it has one coherent
#   strategy and one source for its pod template.
# custom:
#   severity: error
#   kinds: [argoproj.io/Rollout]
#   remedy: Correct the field.
package policy.rollout_strategy

import data.lib.fields
import data.lib.workloads

_strategy := object.get(input.object, ["spec", "strategy"], {})

findings contains finding if some finding in fields.check(_strategy, ["spec", "strategy"], _shape)

findings contains fields.bad_value(array.concat(path, [second]), name, words) if {
	some [steps, first, second] in [
		[["blueGreen"], "activeService", "previewService"],
		[["canary"], "stableService", "canaryService"],
		[["canary", "pingPong"], "pingService", "pongService"],
	]
	parent := object.get(_strategy, steps, {})
	name := parent[second]
	name == parent[first]
	name != ""
	path := array.concat(["spec", "strategy"], steps)
	words := sprintf("must be another Service than %s", [first])
}

findings contains fields.bad_value(["spec", "strategy", "blueGreen", "scaleDownDelayRevisionLimit"], limit, words) if {
	limit := _strategy.blueGreen.scaleDownDelayRevisionLimit
	history := object.get(input.object.spec, "revisionHistoryLimit", 10)
	limit - history > 0
	words := sprintf("must not be above revisionHistoryLimit, which is %d", [history])
}

findings contains fields.fault(["spec", "strategy", "canary", "maxUnavailable"], "and maxSurge must not both be 0") if {
	regex.match(`^0+%? 0+%?$`, sprintf("%v %v", [_strategy.canary.maxSurge, _strategy.canary.maxUnavailable]))
}

findings contains fields.fault(["spec", "template"], "must not be set together with workloadRef") if {
	input.object.spec.workloadRef
	some key in ["labels", "annotations"]
	count(input.object.spec.template.metadata[key]) > 0
}

findings contains fields.fault(["spec", "workloadRef"], words) if {
	reference := object.union({"apiVersion": "", "kind": ""}, input.object.spec.workloadRef)
	target := [workloads.group_of(reference.apiVersion), reference.kind]
	not target in {["apps", "Deployment"], ["apps", "ReplicaSet"], ["", "PodTemplate"]}
	words := "must name an apps/v1 Deployment or ReplicaSet, or a v1 PodTemplate"
}

_anti_affinity := {
	"exactly_one": ["preferredDuringSchedulingIgnoredDuringExecution", "requiredDuringSchedulingIgnoredDuringExecution"],
	"fields": {"preferredDuringSchedulingIgnoredDuringExecution": {
		"required": ["weight"],
		"fields": {"weight": {"pointer": true, "min": 1, "max": 100}},
	}},
}

_shape := {
	"exactly_one": ["canary", "blueGreen"],
	"fields": {
		"blueGreen": {"required": ["activeService"], "fields": {"antiAffinity": _anti_affinity}},
		"canary": {"fields": {"antiAffinity": _anti_affinity, "pingPong": {"required": ["pingService", "pongService"]}}},
	},
}
