# METADATA
# title: Pod has a priority class that is not accepted
# description: A pod's priority decides which other pods it may evict.
# custom:
#   severity: warning
#   enabled: false
#   remedy: Use an accepted priority class, or none.
#   kinds: [Workload]
#   when: [priorityClassName]
#   kube_linter: priority-class-name
#   params: {acceptedPriorityClassNames: [system-cluster-critical, system-node-critical]}
#   param_info:
#     acceptedPriorityClassNames:
#       doc: The priority classes that may be used.
package policy.priority_class_name

import data.lib.workloads

findings contains {"msg": msg, "path": path} if {
	class := workloads.pod.spec.priorityClassName
	class != ""
	not class in input.params.acceptedPriorityClassNames

	msg := sprintf("priority class %q is not one of %v", [class, input.params.acceptedPriorityClassNames])
	path := array.concat(workloads.pod.spec_path, ["priorityClassName"])
}
