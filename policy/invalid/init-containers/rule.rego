# METADATA
# title: Init container has a probe or a hook
# description: >-
#   An init container runs to completion, so only a sidecar, which is an init container with `restartPolicy:
#   Always`, may have probes and lifecycle hooks.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [initContainers]
#   remedy: >-
#     Remove the field, or make the container a sidecar with `restartPolicy: Always`.
package policy.init_containers

import data.lib.podspec
import data.lib.workloads

findings contains podspec.fault(container, [field], words) if {
	words := "may be set on an init container only if its restartPolicy is Always"
	some container in workloads.containers
	container.list == "initContainers"
	some field in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"]
	container.spec[field]
	not podspec.is_sidecar(container)
}
