# METADATA
# title: Image is not pinned
# description: With no tag, or `latest`, replicas can run different code and a rollback restores nothing.
# custom:
#   severity: warning
#   remedy: Name a version tag or a digest.
#   kinds: [Workload]
#   kube_linter: latest-tag
#   params: {blockList: [":latest$", "^[^:]*$", "/[^:]+$"], allowList: []}
#   param_info:
#     blockList:
#       doc: The images that may not be used.
#       format: regex
#     allowList:
#       doc: When not empty, the only images that may be used.
#       format: regex
package policy.latest_tag

import data.lib.matchers
import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	some container in workloads.containers
	image := container.spec.image

	# A blank image is either invalid or filled in by an OpenShift trigger.
	trim_space(image) != ""

	fault := _fault(image)
	msg := sprintf("container %q uses the image %q, which %s", [container.name, image, fault])
	path := array.concat(container.path, ["image"])
}

_fault(image) := _why_blocked(image, pattern) if {
	pattern := [blocked | some blocked in input.params.blockList; regex.match(blocked, image)][0]
} else := sprintf("matches none of %v", [input.params.allowList]) if {
	input.params.allowList != []
	not matchers.any_regex(input.params.allowList, image)
}

_why_blocked(image, pattern) := "can change at any time" if {
	contains(pattern, "latest")
	endswith(image, ":latest")
} else := "has no tag" if {
	contains(pattern, "[^:]")
	not regex.match(`:[^/]+$`, image)
} else := sprintf("matches the blocked pattern %q", [pattern])
