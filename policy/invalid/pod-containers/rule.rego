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

# The usual pod needs none of the checks below.
findings := set() if {
	spec := workloads.pod.spec
	spec.containers[0]
	not spec.ephemeralContainers
	_are_plain([object.filter(container.spec, ["name", "terminationMessagePolicy"]) | some container in workloads.containers])
} else := _faults

_are_plain(containers) if {
	count(containers) == count({container.name |
		some container in containers
		regex.match(names.usual, container.name)
		object.get(container, "terminationMessagePolicy", "File") in _message_policies
	})
}

_faults contains podspec.fault({"path": path}, ["spec", "containers"], "is required: a pod needs a container") if {
	not workloads.pod.spec.containers[0]
	not input.object.spec.workloadRef
	podspec.is_whole

	path := workloads.template_path(input.object)
}

_faults contains podspec.fault(container, ["name"], "is required") if {
	some container in workloads.containers
	container.name == ""
	podspec.is_whole
}

_faults contains podspec.bad_value(container, ["name"], problem) if {
	some container in workloads.containers
	container.name != ""
	problem := names.problem("dns_label", container.name)
}

_faults contains podspec.bad_value(container, ["name"], "is already the name of another container") if {
	count(workloads.containers) > 1
	some position in fields.repeats([container.name | some container in workloads.containers])
	container := workloads.containers[position]
	container.name != ""
}

_faults contains podspec.fault(podspec.pod, ["ephemeralContainers"], words) if {
	workloads.pod.spec.ephemeralContainers[0]
	words := "cannot be set in a manifest: add them to a running Pod with `kubectl debug`"
}

_faults contains finding if {
	some container in workloads.containers
	not container.spec.terminationMessagePolicy in _message_policies
	some finding in podspec.check(container, {"fields": {"terminationMessagePolicy": {"enum": _message_policies}}})
}

_message_policies := ["File", "FallbackToLogsOnError"]
