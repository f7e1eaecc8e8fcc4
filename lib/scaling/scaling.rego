# METADATA
# description: How many pods a workload runs.
package lib.scaling

import data.lib.workloads

# The replicas that a workload asks for. Undefined for a kind that has none, such as a Job.
replicas(resource) := resource.spec.replicas if {
	is_number(resource.spec.replicas)
} else := 1 if {
	resource.kind in {"Deployment", "DeploymentConfig", "ReplicaSet", "ReplicationController", "Rollout", "StatefulSet"}
	workloads.template_path(resource)
}

# The fewest replicas that a HorizontalPodAutoscaler or a KEDA ScaledObject keeps while there is work.
minimum(autoscaler) := max([1, object.get(autoscaler, ["spec", "minReplicaCount"], 1)]) if {
	autoscaler.kind == "ScaledObject"
} else := object.get(autoscaler, ["spec", "minReplicas"], 1)
