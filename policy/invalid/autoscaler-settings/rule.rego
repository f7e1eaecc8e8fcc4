# METADATA
# title: Autoscaler's target, replica range or behavior is invalid
# description: >-
#   A HorizontalPodAutoscaler names its target in full, and keeps it between a minimum and a maximum that is not
#   lower.
# custom:
#   severity: error
#   kinds: [HorizontalPodAutoscaler]
#   remedy: Set a value that the field allows.
package policy.autoscaler_settings

import data.lib.fields
import data.lib.quantities
import data.lib.versions

findings contains finding if some finding in fields.check(object.get(input.object, "spec", {}), ["spec"], _shape)

findings contains fields.bad_value(["spec", "minReplicas"], least, _floor_problem) if {
	least := input.object.spec.minReplicas
	least < 1
}

findings contains fields.bad_value(["spec", "maxReplicas"], input.object.spec.maxReplicas, words) if {
	input.object.spec.maxReplicas < input.object.spec.minReplicas
	input.object.spec.maxReplicas > 0
	words := sprintf("must not be below minReplicas, which is %d", [input.object.spec.minReplicas])
}

# Before 1.34 the autoscaler is accepted, and then cannot find its target.
findings contains fields.error_since("autoscaler API versions checked", finding) if {
	version := object.get(input.object.spec.scaleTargetRef, "apiVersion", "")
	not regex.match(`^[^/]+/[^/]*$`, version)
	not _core_target(version)
	words := `must hold the target's API group, as in "apps/v1"`
	finding := fields.bad_value(["spec", "scaleTargetRef", "apiVersion"], version, words)
}

findings contains fields.bad_value(["spec", "behavior", direction, "tolerance"], rules.tolerance, "must be 0 or more") if {
	versions.has("tolerance")
	some direction, rules in input.object.spec.behavior
	quantities.value(rules.tolerance) < 0
}

_core_target(version) if {
	input.object.spec.scaleTargetRef.kind == "ReplicationController"
	count(split(version, "/")) <= 2
}

# From 1.37 a workload may scale to zero, on a metric that exists without its pods.
_floor_problem := "must be 1 or more" if {
	not versions.has("scale to zero")
} else := "must be 1 or more, or 0 with an Object or External metric" if {
	not _wakes_from_zero
}

_wakes_from_zero if {
	input.object.spec.minReplicas == 0
	some metric in input.object.spec.metrics
	metric.type in {"Object", "External"}
}

_shape := {
	"required": ["scaleTargetRef", "maxReplicas"],
	"fields": {
		"behavior": {"items": {"fields": {
			"policies": {"min_items": 1, "items": {
				"required": ["type", "value", "periodSeconds"],
				"fields": {"periodSeconds": {"min": 1, "max": 1800}, "type": {"enum": ["Pods", "Percent"]}, "value": {"min": 1}},
			}},
			"selectPolicy": {"pointer": true, "enum": ["Max", "Min", "Disabled"]},
			"stabilizationWindowSeconds": {"min": 0, "max": 3600},
		}}},
		"maxReplicas": {"min": 1},
		"scaleTargetRef": {
			"required": ["kind", "name"],
			"fields": {"kind": {"format": "path_segment"}, "name": {"format": "path_segment"}},
		},
		"targetCPUUtilizationPercentage": {"pointer": true, "min": 1},
	},
}
