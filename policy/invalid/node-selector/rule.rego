# METADATA
# title: Node selector is malformed
# description: The keys and values of `nodeSelector` must be valid as labels.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [nodeSelector]
#   remedy: Copy the key and value from the node's labels.
package policy.node_selector

import data.lib.fields
import data.lib.podspec
import data.lib.workloads

findings contains podspec.graded(finding) if {
	some finding in fields.labels(workloads.pod.spec.nodeSelector, array.concat(podspec.pod.path, ["nodeSelector"]))
}
