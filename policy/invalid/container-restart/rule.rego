# METADATA
# title: Container's restart policy is invalid
# description: >-
#   From Kubernetes 1.35 any container may have its own restart policy, and rules on exit codes. Before that
#   only an init container may, and only Always.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [restartPolicy, restartPolicyRules]
#   remedy: Use Always, OnFailure or Never, or set `restartPolicy` on the pod instead.
package policy.container_restart

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	count(object.filter(container.spec, ["restartPolicy", "restartPolicyRules"])) > 0
	some finding in podspec.check(container, _shape(container))
}

findings contains podspec.fault(container, ["restartPolicy"], "is required when there are restartPolicyRules") if {
	versions.has("restartPolicyRules")
	some container in workloads.containers
	container.spec.restartPolicyRules[0]
	not container.spec.restartPolicy
	_needs_policy(container.list)
}

findings contains podspec.fault(container, ["restartPolicyRules"], "cannot be set on a sidecar before 1.36") if {
	versions.has("restartPolicyRules")
	not versions.has("RestartAllContainers")
	some container in workloads.containers
	container.spec.restartPolicyRules[0]
	podspec.is_sidecar(container)
}

_needs_policy("containers")

_needs_policy("initContainers") if versions.has("restart rules need a policy in init containers")

# 1.34 drops what it does not support, where earlier versions refuse it.
_shape(container) := _current if {
	versions.has("restartPolicyRules")
} else := _sidecars_only[container.list] if {
	versions.has("sidecars")
	not versions.has("unsupported restart policies dropped")
}

_sidecars_only := {
	"containers": {"forbidden": ["restartPolicy"], "fields": {"restartPolicy": {"pointer": true}}},
	"initContainers": {"fields": {"restartPolicy": {"enum": ["Always"], "pointer": true}}},
}

_current := {"fields": {
	"restartPolicy": {"enum": ["Always", "OnFailure", "Never"], "pointer": true},
	"restartPolicyRules": {"max_items": 20, "items": {
		"required": ["action", "exitCodes"],
		"fields": {
			"action": {"enum": _actions},
			"exitCodes": {
				"required": ["operator"],
				"fields": {"operator": {"enum": ["In", "NotIn"]}, "values": {"max_items": 255}},
			},
		},
	}},
}}

default _actions := ["Restart"]

_actions := ["Restart", "RestartAllContainers"] if versions.has("RestartAllContainers")
