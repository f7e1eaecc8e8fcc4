# METADATA
# description: The only place that knows where a pod template lives.
package lib.workloads

import data.lib.settings

# Kind, then API group, to the path of the pod template. The runner reads this
# table too, so it must stay a literal.
built_in_kinds := {
	"CronJob": {"batch": ["spec", "jobTemplate", "spec", "template"]},
	"DaemonSet": {"apps": ["spec", "template"], "extensions": ["spec", "template"]},
	"Deployment": {"apps": ["spec", "template"], "extensions": ["spec", "template"]},
	"DeploymentConfig": {"apps.openshift.io": ["spec", "template"], "": ["spec", "template"]},
	"Job": {"batch": ["spec", "template"]},
	"Pod": {"": []},
	"PodTemplate": {"": ["template"]},
	"ReplicaSet": {"apps": ["spec", "template"], "extensions": ["spec", "template"]},
	"ReplicationController": {"": ["spec", "template"]},
	"Rollout": {"argoproj.io": ["spec", "template"]},
	"StatefulSet": {"apps": ["spec", "template"]},
}

kinds := object.union(built_in_kinds, settings.workload_kinds)

# Undefined for an object that is no workload.
template_path(resource) := kinds[resource.kind][group_of(resource.apiVersion)]

group_of(api_version) := substring(api_version, 0, max([indexof(api_version, "/"), 0]))
