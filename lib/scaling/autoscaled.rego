package lib.scaling

import data.lib.inventory

autoscalers(namespace, resource) := inventory.autoscalers_of(namespace, resource.kind, resource.metadata.name)

# The fewest pods that a workload runs: the minimum of its autoscaler, if it has one.
# Zero replicas switch a HorizontalPodAutoscaler off.
fewest(namespace, resource) := lowest if {
	replicas(resource) > 0
	lowest := min([minimum(autoscaler) | some autoscaler in autoscalers(namespace, resource)])
} else := replicas(resource)
