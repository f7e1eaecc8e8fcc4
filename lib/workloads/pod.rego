package lib.workloads

# The pod template written in a workload: {"path", "metadata", "spec", "spec_path"}.
# A Rollout that borrows its template has none, so that a fault in it is reported once, where it stands.
pod_of(resource) := {
	"path": path,
	"metadata": object.get(template, "metadata", {}),
	"spec": template.spec,
	"spec_path": array.concat(path, ["spec"]),
} if {
	path := template_path(resource)
	template := object.get(resource, path, {})
	not resource.spec.workloadRef
}

# Every container of a pod, each {"list", "name", "path", "spec"}.
containers_of(template) := [container |
	some list in ["initContainers", "containers", "ephemeralContainers"]
	some position, spec in template.spec[list]
	container := {
		"list": list,
		"name": object.get(spec, "name", ""),
		"path": array.concat(template.spec_path, [list, position]),
		"spec": spec,
	}
]

# The judged object's pod and containers.
pod := pod_of(input.object)

containers := containers_of(pod)
