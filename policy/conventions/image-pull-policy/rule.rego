# METADATA
# title: Container has a forbidden image pull policy
# description: The pull policy decides whether a node may reuse an image without asking the registry.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Set an `imagePullPolicy` that is allowed.
#   kinds: [Workload]
#   when: [imagePullPolicy]
#   kube_linter: image-pull-policy
#   params: {forbiddenPolicies: []}
#   example_params: {forbiddenPolicies: [Never]}
#   param_info:
#     forbiddenPolicies:
#       doc: The policies that may not be written, among Always, IfNotPresent and Never.
package policy.image_pull_policy

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	container.spec.imagePullPolicy in input.params.forbiddenPolicies

	msg := sprintf("container %q has the forbidden imagePullPolicy %s", [container.name, container.spec.imagePullPolicy])
	path := array.concat(container.path, ["imagePullPolicy"])
}
