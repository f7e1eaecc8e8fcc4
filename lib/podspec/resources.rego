package lib.podspec

import data.lib.names
import data.lib.quantities

# The findings for the amounts in a place's `resources`, be it a container or the pod.
amounts(place) := singly | paired if {
	resources := place.spec.resources
	singly := {bad_value(place, ["resources", side, name], words) |
		some side in ["requests", "limits"]
		some name, amount in resources[side]
		words := amount_problem(name, amount)
	}
	paired := {bad_value(place, ["resources", "requests", name], words) |
		some name, request in resources.requests
		words := _request_problem(name, request, object.get(resources, ["limits", name], null))
	}
}

# Why a container cannot ask for a resource, as words to follow its name. Undefined when it can.
resource_problem(name) := problem if {
	problem := names.problem("qualified_name", name)
} else := _unknown_resource if {
	not regex.match(`/|^(cpu|memory|ephemeral-storage|hugepages-.*)$`, name)
} else := `must not start with "requests."` if {
	startswith(name, "requests.")
	_is_extended(name)
}

_unknown_resource := `must be cpu, memory, ephemeral-storage, hugepages-<size> or a name such as "nvidia.com/gpu"`

# What is wrong with an amount by itself, as words to follow it. Undefined when nothing is.
amount_problem(name, amount) := "must not be negative" if {
	quantities.value(amount) < 0
} else := _indivisible(name, amount)

_indivisible(name, amount) := "must be a whole number" if {
	_is_extended(name)
	quantities.is_fractional(amount)
}

_indivisible(name, amount) := "must be a whole multiple of the page size in its name" if {
	is_huge_pages(name)
	quantities.value(amount)
	not _fills_pages(amount, trim_prefix(name, "hugepages-"))
}

# The server caps an amount at the largest 64-bit integer.
_fills_pages(amount, size) if min([ceil(quantities.value(amount)), 9223372036854775807]) % quantities.value(size) == 0

_request_problem(name, request, limit) := _reservation_problem(request, limit) if {
	_is_reserved(name)
} else := sprintf("is above the limit of %v", [limit]) if {
	quantities.exceeds(request, limit)
	quantities.value(limit) >= 0
}

_reservation_problem(_, null) := "needs a limit of the same amount, as this resource cannot be overcommitted"

_reservation_problem(request, limit) := words if {
	quantities.millis(request) != quantities.millis(limit)
	words := sprintf("must equal the limit of %v, as this resource cannot be overcommitted", [limit])
}

_is_reserved(name) if is_huge_pages(name)

_is_reserved(name) if _is_extended(name)

_is_extended(name) if {
	contains(name, "/")
	not contains(name, "kubernetes.io/")
}

is_huge_pages(name) if startswith(name, "hugepages-")

# The names of the resources that a place requests or limits.
resource_names(place) := {name |
	some side in ["requests", "limits"]
	some name, _ in place.spec.resources[side]
}

# Whether these resources have huge pages, but neither of those that must go with them.
huge_pages_alone(resources) if {
	resources & {"cpu", "memory"} == set()
	some name in resources
	is_huge_pages(name)
}
