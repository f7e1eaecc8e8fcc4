# METADATA
# title: Pod gets the token of the default ServiceAccount
# description: Every pod that names no account shares the default one, and with it any right that is granted to it.
# custom:
#   severity: warning
#   enabled: false
#   remedy: >-
#     Set `serviceAccountName` to an account of its own, or `automountServiceAccountToken: false`.
#   kinds: [Workload]
#   needs: [ServiceAccount]
#   kube_linter: service-account
#   params: {serviceAccount: ^(|default)$}
#   param_info:
#     serviceAccount:
#       doc: The accounts that may not be used. A pod that names none has the empty name.
#       format: matcher
#       required: true
package policy.default_service_account

import data.lib.inventory
import data.lib.matchers
import data.lib.workloads

findings contains {"msg": sprintf("the pod mounts the token of ServiceAccount %q", [_account]), "path": path} if {
	path := array.concat(workloads.pod.spec_path, ["serviceAccountName"])
	matchers.matches(input.params.serviceAccount, _written)
	not _automount == false
}

_written := workloads.pod.spec.serviceAccountName if {
	workloads.pod.spec.serviceAccountName != ""
} else := object.get(workloads.pod.spec, "serviceAccount", "")

default _account := "default"

_account := _written if _written != ""

# The pod's setting wins over the account's.
_automount := setting if {
	setting := workloads.pod.spec.automountServiceAccountToken
} else := inventory.get(input.namespace, "ServiceAccount", _account).automountServiceAccountToken
