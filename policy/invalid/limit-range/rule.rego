# METADATA
# title: LimitRange is invalid
# description: >-
#   For each resource, min, defaultRequest, default and max must be in that order. A LimitRange has one entry per
#   type; one for Pods has no defaults, and one for claims bounds their storage.
# custom:
#   severity: error
#   kinds: [LimitRange]
#   remedy: Put the amounts in order, and check their units.
package policy.limit_range

import data.lib.fields
import data.lib.podspec
import data.lib.quantities
import data.lib.quotas

_limits := input.object.spec.limits

_ascending := ["min", "defaultRequest", "default", "max"]

findings contains finding if some finding in fields.check(_limits, ["spec", "limits"], _shape)

findings contains fields.fault(["spec", "limits", position, list, name], _name_problem(limit.type, name)) if {
	some position, limit in _limits
	some list, amounts in object.remove(limit, ["type"])
	some name, _ in amounts
}

findings contains fields.fault(["spec", "limits", position, list], `must not be set when type is "Pod"`) if {
	some position, limit in _limits
	limit.type == "Pod"
	some list in ["default", "defaultRequest"]
	count(limit[list]) > 0
}

findings contains fields.fault(["spec", "limits", position], "needs min.storage or max.storage") if {
	some position, limit in _limits
	limit.type == "PersistentVolumeClaim"
	not limit.min.storage
	not limit.max.storage
}

findings contains fields.bad_value(["spec", "limits", position, list, name], amount, words) if {
	some position, limit in _limits
	some rank, list in _ascending
	some name, amount in limit[list]
	above := [other | some other in array.slice(_ascending, rank + 1, 4); limit[other][name]]
	quantities.exceeds(amount, limit[above[0]][name])
	words := sprintf("is above the %s of %v", [above[0], limit[above[0]][name]])
}

findings contains fields.bad_value(["spec", "limits", position, "defaultRequest", name], request, words) if {
	some position, limit in _limits
	some name, request in limit.defaultRequest
	regex.match(`^hugepages-|/`, name)
	not contains(name, "kubernetes.io/")
	bound := _default_limit(limit, name)
	quantities.exceeds(bound, request)
	words := sprintf("must equal the default limit of %v, as this resource cannot be overcommitted", [bound])
}

findings contains fields.bad_value(path, ratio, _ratio_problem(limit, name, quantities.millis(ratio))) if {
	some position, limit in _limits
	some name, ratio in limit.maxLimitRequestRatio
	path := ["spec", "limits", position, "maxLimitRequestRatio", name]
}

_shape := {"unique": "type", "items": {
	"required": ["type"],
	"fields": {"type": {
		"format": "qualified_name",
		"match": [`^(Container|Pod|PersistentVolumeClaim)$|/`, `must be "Container", "Pod" or "PersistentVolumeClaim"`],
	}},
}}

_name_problem(type, name) := sprintf("is no resource: the name %s", [podspec.resource_problem(name)]) if {
	type in {"Container", "Pod"}
}

_name_problem(type, name) := quotas.name_problem(name) if {
	not type in {"Container", "Pod"}
	name != "storage"
}

_default_limit(limit, name) := amount if {
	amount := limit["default"][name]
} else := limit.max[name] if {
	limit.type == "Container"
}

_ratio_problem(_, _, millis) := "must be 1 or more" if millis < 1000

_ratio_problem(limit, name, millis) := sprintf("is above max/min, which is %v/%v", [most, least]) if {
	millis >= 1000
	[least, most] := [limit.min[name], limit.max[name]]
	not quantities.exceeds(least, most)
	millis / 1000 > quantities.millis(most) / quantities.millis(least)
}
