# METADATA
# title: Resource request or limit is invalid
# description: >-
#   A request may not be above its limit, and no amount may be negative. Extended resources and huge pages come
#   in whole units, and their requests must equal their limits.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [requests, limits, overhead]
#   remedy: Lower the request or raise the limit, and check the units and the spelling of the name.
package policy.container_resources

import data.lib.podspec
import data.lib.workloads

findings contains finding if {
	some container in workloads.containers
	some finding in podspec.amounts(container)
}

findings contains podspec.fault(container, ["resources", side, name], words) if {
	some container in workloads.containers
	some side in ["requests", "limits"]
	some name, _ in object.remove(container.spec.resources[side], {"cpu", "memory"})
	words := sprintf("is no resource: the name %s", [podspec.resource_problem(name)])
}

findings contains podspec.fault(container, ["resources"], "has huge pages, so it must set cpu or memory too") if {
	some container in workloads.containers
	not container.spec.resources.requests.memory
	podspec.huge_pages_alone(podspec.resource_names(container))
}

findings contains podspec.fault(podspec.pod, ["overhead", name], words) if {
	some name, _ in workloads.pod.spec.overhead
	words := sprintf("is no resource: the name %s", [podspec.resource_problem(name)])
}

findings contains podspec.bad_value(podspec.pod, ["overhead", name], podspec.amount_problem(name, amount)) if {
	some name, amount in workloads.pod.spec.overhead
}

findings contains podspec.fault(podspec.pod, ["overhead"], "has huge pages, so it must set cpu or memory too") if {
	podspec.huge_pages_alone(object.keys(workloads.pod.spec.overhead))
}
