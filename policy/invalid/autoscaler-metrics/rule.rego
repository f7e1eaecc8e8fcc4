# METADATA
# title: Autoscaler's metric is incomplete or contradictory
# description: >-
#   A metric fills in the one source that its type names, with a positive target of a sort that the source
#   supports.
# custom:
#   severity: error
#   kinds: [HorizontalPodAutoscaler]
#   when: [metrics]
#   remedy: Complete the source that `type` names, and give its target one value.
package policy.autoscaler_metrics

import data.lib.fields
import data.lib.names
import data.lib.versions

# Version v2beta1 spells its targets differently.
_metrics := input.object.spec.metrics if input.object.apiVersion in {"autoscaling/v2", "autoscaling/v2beta2"}

findings contains finding if {
	some position, metric in _metrics
	some finding in fields.check(metric, ["spec", "metrics", position], _shape)
}

findings contains finding if {
	some position, metric in _metrics
	some key, source in metric
	path := ["spec", "metrics", position, key, "target"]
	some finding in fields.check(source.target, path, object.union(_target, _target_values[key]))
}

findings contains fields.bad_value(path, name, "must be a container's resource, such as cpu, memory or example.com/gpu") if {
	some position, metric in _metrics
	name := metric.containerResource.name
	not _container_resource(name)
	path := ["spec", "metrics", position, "containerResource", "name"]
}

findings contains fields.bad_value(path, version, `must hold at most one "/"`) if {
	versions.has("autoscaler API versions checked")
	some position, metric in _metrics
	version := metric.object.describedObject.apiVersion
	count(split(version, "/")) > 2
	path := ["spec", "metrics", position, "object", "describedObject", "apiVersion"]
}

_container_resource(name) if name in {"", "cpu", "memory", "ephemeral-storage"}

_container_resource(name) if {
	names.valid("qualified_name", name)
	regex.match(`^hugepages-|/`, name)
	not startswith(name, "requests.")
}

_identifier := {"required": ["name"], "fields": {"name": {"format": "path_segment"}}}

_shape := {
	"required": ["type"],
	"at_most_one": ["resource", "containerResource", "pods", "object", "external"],
	"fields": {"type": {"enum": ["Resource", "ContainerResource", "Pods", "Object", "External"]}},
	"cases": {"type": {
		"ContainerResource": {"required": ["containerResource"], "fields": {"containerResource": {
			"required": ["name", "container", "target"],
			"fields": {"container": {"format": "dns_label"}},
		}}},
		"External": {"required": ["external"], "fields": {"external": {
			"required": ["metric", "target"],
			"fields": {"metric": _identifier},
		}}},
		"Object": {"required": ["object"], "fields": {"object": {
			"required": ["describedObject", "metric", "target"],
			"fields": {"metric": _identifier, "describedObject": {
				"required": ["kind", "name"],
				"fields": {"kind": {"format": "path_segment"}, "name": {"format": "path_segment"}},
			}},
		}}},
		"Pods": {"required": ["pods"], "fields": {"pods": {
			"required": ["metric", "target"],
			"fields": {"metric": _identifier},
		}}},
		"Resource": {"required": ["resource"], "fields": {"resource": {"required": ["name", "target"]}}},
	}},
}

_target := {
	"required": ["type"],
	"fields": {
		"averageUtilization": {"pointer": true, "min": 1},
		"averageValue": {"pointer": true, "positive": true},
		"type": {"enum": ["Utilization", "Value", "AverageValue"]},
		"value": {"pointer": true, "positive": true},
	},
}

_target_values := {
	"containerResource": {"exactly_one": ["averageUtilization", "averageValue"]},
	"external": {"exactly_one": ["value", "averageValue"]},
	"object": {"at_least_one": ["value", "averageValue"]},
	"pods": {"at_least_one": ["averageValue"]},
	"resource": {"exactly_one": ["averageUtilization", "averageValue"]},
}
