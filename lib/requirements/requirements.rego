# METADATA
# description: The requests and limits that a container ends up with.
package lib.requirements

import data.lib.quantities
import data.lib.workloads

# The "request" or "limit" of a container's or a pod's spec. An unset request defaults to the limit.
amount(spec, type, resource) := spec.resources.requests[resource] if {
	type == "request"
} else := spec.resources.limits[resource]

# Findings for the judged pod's amounts from `least` to `most` thousandths. An unset amount is 0, and a null
# `most` is no bound. `types` is "request", "limit" or "any".
within(resource, types, least, most) := {{"msg": msg, "path": path} |
	some container in workloads.containers
	some type, field in _fields[types]
	container.list != "ephemeralContainers"
	fault := _fault(container.spec, type, resource, [least, most])

	msg := sprintf("container %q has %s", [container.name, fault])
	path := array.concat(container.path, ["resources", field, resource])
}

_fields := {
	"request": {"request": "requests"},
	"limit": {"limit": "limits"},
	"any": {"request": "requests", "limit": "limits"},
}

_fault(spec, type, resource, bounds) := sprintf("a %s %s of %v", [resource, type, quantity]) if {
	quantity := amount(spec, type, resource)
	_between(quantities.millis(quantity), bounds)
} else := sprintf("no %s %s", [resource, type]) if {
	not amount(spec, type, resource)
	not amount(workloads.pod.spec, type, resource)
	_between(0, bounds)
}

_between(millis, [least, null]) if millis >= least

_between(millis, [least, most]) if {
	millis >= least
	millis <= most
}
