# METADATA
# title: Pod's restart policy or deadline is invalid
# description: >-
#   A pod's `restartPolicy` is Always, OnFailure or Never, and its `activeDeadlineSeconds` is a positive 32-bit
#   number.
# custom:
#   severity: error
#   kinds: [Pod, PodTemplate, Job, CronJob]
#   when: [restartPolicy, activeDeadlineSeconds]
#   remedy: Correct the value, or remove the field.
package policy.pod_lifetime

import data.lib.podspec

# Controllers allow less than this, and their own rules say so.
findings contains finding if {
	input.object.kind in {"Pod", "PodTemplate"}
	some finding in podspec.check(podspec.pod, {"fields": {"restartPolicy": {"enum": ["Always", "OnFailure", "Never"]}}})
}

findings contains finding if {
	deadline := podspec.part(podspec.pod, ["activeDeadlineSeconds"])
	some finding in podspec.check(deadline, {"min": 1, "max": 2147483647})
}
