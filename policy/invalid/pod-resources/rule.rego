# METADATA
# title: Pod-level resources are invalid
# description: >-
#   A pod's own `resources` may set only cpu, memory and huge pages, and must cover what its containers ask for.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [resources]
#   remedy: Raise the pod's amount, or lower those of its containers.
package policy.pod_resources

import data.lib.podspec
import data.lib.quantities
import data.lib.versions
import data.lib.workloads

findings contains finding if {
	workloads.pod.spec.resources
	versions.has("resources")
	some finding in _faults
}

_resources := workloads.pod.spec.resources

_faults contains finding if some finding in podspec.amounts(podspec.pod)

_faults contains podspec.fault(podspec.pod, ["resources", "claims"], "can be set only on a container") if {
	_resources.claims
}

_faults contains podspec.fault(podspec.pod, ["resources", side, name], words) if {
	words := "cannot be set on the pod: only cpu, memory and hugepages-<size> can"
	some side in ["requests", "limits"]
	some name, _ in _resources[side]
	not name in {"cpu", "memory"}
	not podspec.is_huge_pages(name)
}

_faults contains podspec.fault(podspec.pod, ["resources"], "has huge pages, so it must set cpu or memory too") if {
	# A Pod takes the requests that it lacks from its containers.
	inherited := {name |
		podspec.is_bare
		some container in workloads.containers
		some name in (podspec.resource_names(container) & {"cpu", "memory"})
	}
	podspec.huge_pages_alone(podspec.resource_names(podspec.pod) | inherited)
}

_faults contains podspec.bad_value(container, ["resources", "limits", name], words) if {
	some [container, name] in _above_pod_limit
	words := sprintf("is above the pod's limit of %v", [_resources.limits[name]])
}

_faults contains _short("requests", name) if some name, _ in _resources.requests

_faults contains _short("limits", name) if {
	some name, _ in _resources.limits
	not name in {over | some [_, over] in _above_pod_limit}
}

_above_pod_limit contains [container, name] if {
	some container in workloads.containers
	container.list == "containers"
	some name, limit in container.spec.resources.limits
	quantities.exceeds(limit, _resources.limits[name])
}

# In a Pod a container's missing request is its limit, and the pod's missing request is the containers' total.
_short("requests", name) := finding if {
	finding := _below("requests", name, ["requests"])
} else := podspec.pod_only(_below("requests", name, ["requests", "limits"]))

_short("limits", name) := _below("limits", name, ["limits"]) if {
	podspec.is_huge_pages(name)
} else := podspec.pod_only(_below("limits", name, ["requests", "limits"])) if {
	not _resources.requests[name]
}

_below(side, name, sources) := podspec.bad_value(podspec.pod, ["resources", side, name], words) if {
	amount := quantities.millis(_resources[side][name])
	amount >= 0
	total := _total(name, sources)
	total > amount

	words := sprintf("is below the %v that the containers need together", [total / 1000])
}

# The most that is needed at once: by an init container and the sidecars before it, or by all that keep running.
_total(name, sources) := max(array.concat(starting, [sum(running)])) if {
	needs := [_need(container, name, sources) | some container in workloads.containers]
	running := [need | some position, need in needs; podspec.is_long_running(workloads.containers[position])]
	starting := [(need + sum(sidecars)) |
		some position, need in needs
		not podspec.is_long_running(workloads.containers[position])
		sidecars := [earlier |
			some before, earlier in array.slice(needs, 0, position)
			podspec.is_sidecar(workloads.containers[before])
		]
	]
}

_need(container, name, sources) := quantities.millis(amounts[0]) if {
	amounts := [amount |
		some source in sources
		some amount in object.filter(container.spec.resources[source], [name])
	]
} else := 0
