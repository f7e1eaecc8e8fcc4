# METADATA
# title: Secret is read into an environment variable
# description: >-
#   The environment is passed to child processes and shows in crash reports, and it is not updated when the Secret
#   is.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Mount the Secret as a file.
#   kinds: [Workload]
#   when: [secretKeyRef]
#   kube_linter: read-secret-from-env-var
package policy.read_secret_from_env_var

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	some position, variable in container.spec.env
	variable.valueFrom.secretKeyRef

	msg := sprintf("container %q reads %s from a Secret", [container.name, variable.name])
	path := array.concat(container.path, ["env", position, "valueFrom", "secretKeyRef"])
}
