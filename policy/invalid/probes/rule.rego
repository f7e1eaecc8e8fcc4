# METADATA
# title: Probe is invalid
# description: >-
#   A probe has exactly one well-formed action, and no negative numbers. Only a readiness probe may need several
#   successes, and only the others may have a grace period.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [livenessProbe, readinessProbe, startupProbe]
#   remedy: Give the probe one of `httpGet`, `tcpSocket`, `grpc` and `exec`, and correct the value.
package policy.probes

import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	podspec.is_long_running(container)
	some kind, shape in _shapes
	some finding in podspec.check(podspec.part(container, [kind]), shape)
}

_shapes := {"livenessProbe": _fatal, "startupProbe": _fatal, "readinessProbe": _readiness}

_fatal := object.union(_probe, {"fields": {
	"successThreshold": {"enum": [1]},
	"terminationGracePeriodSeconds": {"min": 1, "pointer": true},
}})

_readiness := object.union(_probe, {
	"forbidden": ["terminationGracePeriodSeconds"],
	"fields": {"successThreshold": {"min": 0}, "terminationGracePeriodSeconds": {"pointer": true}},
})

_probe := {
	"exactly_one": ["exec", "httpGet", "tcpSocket", "grpc"],
	"fields": object.union(podspec.actions, {
		"failureThreshold": {"min": 0},
		"grpc": {"required": ["port"], "fields": {"port": {"port": true, "pointer": true}}},
		"initialDelaySeconds": {"min": 0},
		"periodSeconds": {"min": 0},
		"timeoutSeconds": {"min": 0},
	}),
}
