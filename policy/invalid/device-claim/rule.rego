# METADATA
# title: ResourceClaim is invalid
# description: >-
#   Each request of a ResourceClaim, or of its template, has a name of its own and asks for devices of a class.
#   Constraints and configurations refer to the requests by those names.
# custom:
#   severity: error
#   remedy: Correct the field. `runner explain ResourceClaim.spec.devices` describes the choices.
#   kinds: [ResourceClaim, ResourceClaimTemplate]
package policy.device_claim

import data.lib.devices
import data.lib.fields
import data.lib.names

_claim := {"spec": devices.spec.spec.devices, "path": ["spec", "spec", "devices"]} if {
	input.object.kind == "ResourceClaimTemplate"
} else := {"spec": devices.spec.devices, "path": ["spec", "devices"]}

findings contains finding if some finding in fields.check(_claim.spec, _claim.path, _shape)

findings contains finding if some finding in devices.parameters(_claim.spec.config, array.concat(_claim.path, ["config"]))

findings contains fields.bad_value(path, name, "names no request of the claim") if {
	some list in ["constraints", "config"]
	some position, entry in _claim.spec[list]
	some index, name in entry.requests
	not name in _request_names
	path := array.concat(_claim.path, [list, position, "requests", index])
}

findings contains fields.bad_value(array.concat(_claim.path, ["constraints", position, key]), name, _attribute_problem(name)) if {
	some position, constraint in _claim.spec.constraints
	key := max(object.keys(constraint) & {"distinctAttribute", "matchAttribute"})
	name := constraint[key]
}

findings contains fields.fault(array.concat(_claim.path, ["constraints", position, "matchAttribute"]), "is required") if {
	some position, constraint in _claim.spec.constraints
	object.keys(constraint) & {"distinctAttribute", "matchAttribute"} == set()
}

findings contains finding if some finding in fields.labels(devices.spec.metadata.labels, ["spec", "metadata", "labels"])

findings contains fields.fault(["spec", "metadata", "annotations", key], words) if {
	some key, _ in devices.spec.metadata.annotations
	words := sprintf("has a key that %s", [names.problem("qualified_name", lower(key))])
}

findings contains fields.fault(["spec", "metadata", key], "cannot be set: only labels and annotations can") if {
	some key, value in object.remove(devices.spec.metadata, ["labels", "annotations"])
	not value in {"", 0}
}

_request_names contains request.name if some request in _claim.spec.requests

_request_names contains concat("/", [request.name, alternative.name]) if {
	some request in _claim.spec.requests
	some alternative in request.firstAvailable
}

_attribute_problem(name) := `must start with a domain, as in "gpu.example.com/model"` if {
	not contains(name, "/")
} else := devices.name_problem(name)

_shape := {"fields": {
	"requests": {"max_items": 32, "unique": "name", "items": _request},
	"constraints": {"max_items": 32, "items": {"fields": {"requests": _references}}},
	"config": {"max_items": 32, "items": object.union(devices.configuration, {"fields": {"requests": _references}})},
}}

_references := {"max_items": 32, "unique": true}

_request := object.union(_named, {
	"exactly_one": ["deviceClassName", "firstAvailable"],
	"fields": {"firstAvailable": _alternatives},
	"required": ["name"],
}) if {
	devices.is_early
} else := {
	"required": ["name"],
	"exactly_one": ["exactly", "firstAvailable"],
	"fields": {"name": {"format": "dns_label"}, "exactly": _wanted, "firstAvailable": _alternatives},
}

_alternatives := {"max_items": 8, "unique": "name", "items": _named}

_named := object.union(_wanted, {"required": ["name", "deviceClassName"], "fields": {"name": {"format": "dns_label"}}})

_wanted := {
	"required": ["deviceClassName"],
	"fields": {
		"allocationMode": {"enum": ["ExactCount", "All"]},
		"count": {"min": 1},
		"deviceClassName": {"format": "dns_subdomain"},
		"selectors": devices.selectors,
		"tolerations": {"items": _toleration},
	},
	"cases": {"allocationMode": {"All": {"forbidden": ["count"]}}},
}

_toleration := {
	"fields": {
		"effect": devices.effect,
		"key": {"format": "qualified_name"},
		"operator": {"enum": ["Equal", "Exists"]},
		"value": {"format": "label_value"},
	},
	"cases": {"operator": {"Exists": {"forbidden": ["value"]}}},
}
