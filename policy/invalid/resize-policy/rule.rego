# METADATA
# title: Container's resize policy is invalid
# description: >-
#   A resize policy names cpu or memory once each, and may ask for a restart only where the container can be
#   restarted.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [resizePolicy]
#   remedy: >-
#     Give each entry a `resourceName` of cpu or memory, and a `restartPolicy` of NotRequired or RestartContainer.
package policy.resize_policy

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	versions.has("resizePolicy")
	some container in workloads.containers
	some finding in podspec.check(podspec.part(container, ["resizePolicy"]), _policies)
}

findings contains podspec.bad_value(container, ["resizePolicy", position, "restartPolicy"], words) if {
	versions.has("resizePolicy")
	some container in workloads.containers
	some position, policy in container.spec.resizePolicy
	policy.restartPolicy == "RestartContainer"

	words := sprintf("must be NotRequired %s", [_never_restarts(container)])
}

_never_restarts(container) := "when the pod's restartPolicy is Never" if {
	workloads.pod.spec.restartPolicy == "Never"
} else := "in an init container that is no sidecar" if {
	not podspec.is_long_running(container)
	versions.has("init container resize check")
}

_policies := {"unique": "resourceName", "items": {
	"required": ["resourceName", "restartPolicy"],
	"fields": {
		"resourceName": {"enum": ["cpu", "memory"]},
		"restartPolicy": {"enum": ["NotRequired", "RestartContainer"]},
	},
}}
