# METADATA
# title: Failed containers are not restarted
# description: >-
#   With `restartPolicy: Never`, a passing fault ends the pod.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Use `OnFailure`, or `Always` for a server.
#   kinds: [Workload]
#   when: [restartPolicy]
#   kube_linter: restart-policy
package policy.restart_policy

import data.lib.scaling
import data.lib.workloads

findings contains {"msg": "restartPolicy is Never", "path": path} if {
	workloads.pod.spec.restartPolicy == "Never"

	# In these kinds it is invalid, and reported as such.
	not scaling.replicas(input.object)
	input.object.kind != "DaemonSet"

	path := array.concat(workloads.pod.spec_path, ["restartPolicy"])
}
