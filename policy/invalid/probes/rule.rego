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
	some kind in ["livenessProbe", "readinessProbe", "startupProbe"]
	not _is_plain(container.spec[kind])
	podspec.is_long_running(container)

	some finding in podspec.check(podspec.part(container, [kind]), _shapes[kind])
}

# The usual probe, which needs no walk through the table.
_is_plain(probe) if {
	_is_plain_action(object.remove(probe, {
		"failureThreshold", "initialDelaySeconds", "periodSeconds", "successThreshold", "timeoutSeconds",
	}))
	object.get(probe, "successThreshold", 1) == 1

	# Objects sort after numbers.
	min([value | some value in probe]) >= 0
}

_is_plain_action({"httpGet": request}) if {
	not request.httpHeaders
	object.get(request, "scheme", "HTTP") == "HTTP"
	_is_plain_port(request.port)
}

_is_plain_action({"tcpSocket": {"port": port}}) if _is_plain_port(port)

_is_plain_action({"exec": {"command": command}}) if command != []

_is_plain_port(port) if regex.match(`^([1-5]?[1-9]\d{0,3}|"[a-z]{1,7}(-?[a-z]{1,7})?")$`, json.marshal(port))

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
