# METADATA
# title: Pod names its ServiceAccount in the deprecated field
# description: >-
#   `serviceAccount` is an old alias of `serviceAccountName`, and is ignored when both are set.
# custom:
#   severity: warning
#   remedy: Rename `serviceAccount` to `serviceAccountName`.
#   kinds: [Workload]
#   when: [serviceAccount]
#   kube_linter: deprecated-service-account-field
package policy.deprecated_service_account_field

import data.lib.workloads

findings contains {"msg": _message(account, current), "path": path} if {
	account := workloads.pod.spec.serviceAccount
	current := object.get(workloads.pod.spec, "serviceAccountName", "")
	not account in {"", current}

	path := array.concat(workloads.pod.spec_path, ["serviceAccount"])
}

_message(account, current) := sprintf("ServiceAccount %q is named in the deprecated field", [account]) if {
	current == ""
} else := sprintf("the deprecated serviceAccount %q is overridden by serviceAccountName %q", [account, current])
