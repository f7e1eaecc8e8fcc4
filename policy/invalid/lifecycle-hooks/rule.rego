# METADATA
# title: Lifecycle hook is invalid
# description: A hook has exactly one well-formed action, and may sleep no longer than the pod's grace period.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [postStart, preStop]
#   remedy: >-
#     Give the hook one of `exec`, `httpGet` and, from Kubernetes 1.30, `sleep`. For a longer sleep, raise
#     `terminationGracePeriodSeconds`.
package policy.lifecycle_hooks

import data.lib.podspec
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	some hook in _hooks
	some finding in podspec.check(hook, _hook)
}

findings contains podspec.fault(hook, ["sleep", "seconds"], words) if {
	versions.has("sleep")
	some hook in _hooks
	seconds := object.get(hook.spec.sleep, "seconds", 0)
	words := _sleep_problem(seconds)
}

_hooks contains podspec.part(container, ["lifecycle", kind]) if {
	some container in workloads.containers
	some kind in ["postStart", "preStop"]
	container.spec.lifecycle[kind]
	podspec.is_long_running(container)
}

_sleep_problem(seconds) := sprintf("%d must not be negative", [seconds]) if {
	seconds < 0
} else := sprintf("%d is above the pod's terminationGracePeriodSeconds of %d", [seconds, _grace_period]) if {
	seconds > _grace_period
} else := "must be 1 or more before Kubernetes 1.33" if {
	seconds == 0
	not versions.has("zero sleep")
}

# In a Pod the server turns a negative period into 1.
_grace_period := 1 if {
	podspec.is_bare
	workloads.pod.spec.terminationGracePeriodSeconds < 0
} else := object.get(workloads.pod.spec, "terminationGracePeriodSeconds", 30)

_hook := {"exactly_one": _actions, "fields": podspec.actions}

default _actions := ["exec", "httpGet", "tcpSocket"]

_actions := ["exec", "httpGet", "tcpSocket", "sleep"] if versions.has("sleep")
