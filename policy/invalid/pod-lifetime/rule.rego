# METADATA
# title: Pod's restart policy or deadline is invalid
# description: >-
#   A pod's `restartPolicy` is Always, OnFailure or Never, and its `activeDeadlineSeconds` is a positive 32-bit
#   number.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [restartPolicy, activeDeadlineSeconds]
#   remedy: Correct the value, or remove the field.
package policy.pod_lifetime

import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	not workloads.pod.spec.restartPolicy in _policies
	some finding in podspec.check(podspec.pod, {"fields": {"restartPolicy": {"enum": _policies}}})
}

# Other kinds may not set it at all, as workload-restart-policy says.
findings contains finding if {
	input.object.kind in {"Pod", "PodTemplate", "Job", "CronJob"}
	deadline := podspec.part(podspec.pod, ["activeDeadlineSeconds"])
	some finding in podspec.check(deadline, {"min": 1, "max": 2147483647})
}

_policies := ["Always", "OnFailure", "Never"]
