# METADATA
# title: Container image is missing or its pull policy is unknown
# description: Every container needs an image with no space around it, and a pull policy that the server knows.
# custom:
#   severity: error
#   kinds: [Workload]
#   remedy: Set `image`, and spell `imagePullPolicy` as Always, IfNotPresent or Never.
package policy.container_image

import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	some finding in union({_missing(container), _spaced(container), podspec.check(container, _shape)})
}

_missing(container) := {podspec.fault(container, ["image"], "is required") |
	object.get(container.spec, "image", "") == ""
	podspec.is_whole
	not _filled_by_trigger
}

_spaced(container) := {podspec.pod_only(podspec.bad_value(container, ["image"], "must have no space around it")) |
	container.spec.image != trim_space(container.spec.image)
	not _filled_by_trigger
}

_shape := {"fields": {"imagePullPolicy": podspec.pull_policy}}

# OpenShift's image triggers replace a blank image.
_filled_by_trigger if input.object.kind == "DeploymentConfig"

_filled_by_trigger if {
	input.object.metadata.annotations["image.openshift.io/triggers"]
	every container in workloads.containers {
		container.spec.image != ""
	}
}
