# METADATA
# title: Liveness and readiness probes are the same
# description: >-
#   When a dependency fails or load peaks, the pod is restarted as soon as it turns unready, which makes the outage
#   worse.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Give the liveness probe a cheaper endpoint, or a higher `failureThreshold`.
#   kinds: [Workload]
#   when: [livenessProbe]
package policy.identical_probes

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	liveness := container.spec.livenessProbe
	readiness := container.spec.readinessProbe
	object.filter(liveness, _actions) == object.filter(readiness, _actions)

	# One endpoint for both is sound when liveness waits longer.
	_patience(liveness) <= _patience(readiness)

	msg := sprintf("container %q is restarted by the same probe that marks it unready", [container.name])
	path := array.concat(container.path, ["livenessProbe"])
}

_actions := ["exec", "grpc", "httpGet", "tcpSocket"]

_patience(probe) := object.get(probe, "failureThreshold", 3) * object.get(probe, "periodSeconds", 10)
