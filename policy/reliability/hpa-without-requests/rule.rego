# METADATA
# title: Autoscaler measures the utilisation of a resource that is not requested
# description: >-
#   Utilisation is a share of the request. If a measured container requests none, the metric is unknown and the
#   autoscaler cannot act on it.
# custom:
#   severity: warning
#   remedy: Give every container a request for the resource, or use a target of the type AverageValue.
#   kinds: [HorizontalPodAutoscaler]
#   needs: [Workload, LimitRange]
package policy.hpa_without_requests

import data.lib.inventory
import data.lib.requirements

findings contains {"msg": msg, "path": metric.path, "related": [_target]} if {
	some metric in _metrics
	lacking := [container.name |
		some container in _running
		not requirements.amount(container, "request", metric.resource)
		metric.container in {"", container.name}
	]
	lacking != []
	not _requested_by_pod(metric)
	not _defaulted(metric.resource)

	msg := sprintf(
		"the autoscaler measures %s utilisation, but container %q of %s %q requests no %s",
		[metric.resource, lacking[0], _target.kind, _target.name, metric.resource],
	)
}

_metrics := union({
	{{"resource": source.name, "container": object.get(source, "container", ""), "path": path} |
		some field in ["resource", "containerResource"]
		source := _spec.metrics[position][field]
		source.target.averageUtilization
		not source.target.averageValue
		path := ["spec", "metrics", position, field, "name"]
	},
	{_cpu("targetCPUUtilizationPercentage") | _spec.targetCPUUtilizationPercentage},
	# With no metric at all, the server fills in CPU utilisation.
	{_cpu("scaleTargetRef") | not _spec.metrics[0]; not _spec.targetCPUUtilizationPercentage; not _annotated},
})

_spec := input.object.spec

_annotated if input.object.metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]

_cpu(field) := {"resource": "cpu", "container": "", "path": ["spec", field]}

_target := inventory.find(input.namespace, input.object.spec.scaleTargetRef.kind, input.object.spec.scaleTargetRef.name)

_pod := inventory.pod_of(_target).spec

# Init containers count only as sidecars.
_running := array.concat(
	_pod.containers,
	[container | some container in _pod.initContainers; container.restartPolicy == "Always"],
)

_requested_by_pod(metric) if {
	metric.container == ""
	requirements.amount(_pod, "request", metric.resource)
}

# Each of these fields ends up as the default request when that is unset.
_defaulted(resource) if {
	some limit_range in inventory.objects(input.namespace, "LimitRange")
	some limit in limit_range.spec.limits
	limit.type == "Container"
	some field in ["defaultRequest", "default", "max", "min"]
	limit[field][resource]
}
