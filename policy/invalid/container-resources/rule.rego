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
	used := podspec.resource_names(container)
	some finding in union({podspec.amounts(container), _unknown(container), _lone_pages(container, "resources", used)})
}

findings contains finding if {
	overhead := workloads.pod.spec.overhead
	singly := {_overhead_fault(name, amount) | some name, amount in overhead}
	some finding in (singly | _lone_pages(podspec.pod, "overhead", object.keys(overhead)))
}

_unknown(container) := {_no_resource(container, ["resources", side, name], name) |
	some side in ["requests", "limits"]
	some name, _ in container.spec.resources[side]
}

_overhead_fault(name, amount) := finding if {
	finding := _no_resource(podspec.pod, ["overhead", name], name)
} else := podspec.bad_value(podspec.pod, ["overhead", name], podspec.amount_problem(name, amount))

_no_resource(place, keys, name) := podspec.fault(place, keys, words) if {
	words := sprintf("is no resource: the name %s", [podspec.resource_problem(name)])
}

_lone_pages(place, field, used) := {podspec.fault(place, [field], "has huge pages, so it must set cpu or memory too") |
	podspec.huge_pages_alone(used)
}
