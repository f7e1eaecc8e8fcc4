# METADATA
# title: Containers are missing or misnamed
# description: >-
#   A pod needs at least one container, and each needs a name of its own that is a DNS label. Ephemeral
#   containers can only be added to a running Pod.
# custom:
#   severity: error
#   kinds: [Workload]
#   remedy: List the containers under `containers`, each with a different lower-case name.
package policy.pod_containers

import data.lib.fields
import data.lib.names
import data.lib.podspec
import data.lib.workloads

findings contains podspec.fault({"path": path}, ["spec", "containers"], "is required: a pod needs a container") if {
	not workloads.pod.spec.containers[0]
	not input.object.spec.workloadRef
	podspec.is_whole

	path := workloads.template_path(input.object)
}

findings contains podspec.fault(container, ["name"], "is required") if {
	some container in workloads.containers
	container.name == ""
	podspec.is_whole
}

findings contains podspec.bad_value(container, ["name"], problem) if {
	some container in workloads.containers
	container.name != ""
	problem := names.problem("dns_label", container.name)
}

findings contains podspec.bad_value(container, ["name"], "is already the name of another container") if {
	some position in fields.repeats([container.name | some container in workloads.containers])
	container := workloads.containers[position]
	container.name != ""
}

findings contains podspec.fault(podspec.pod, ["ephemeralContainers"], words) if {
	workloads.pod.spec.ephemeralContainers[0]
	words := "cannot be set in a manifest: add them to a running Pod with `kubectl debug`"
}

findings contains finding if {
	some container in workloads.containers
	some finding in podspec.check(container, {"fields": {"terminationMessagePolicy": {"enum": ["File", "FallbackToLogsOnError"]}}})
}
