# METADATA
# title: ResourceQuota is invalid
# description: >-
#   A quota limits resources that Kubernetes knows or that have a prefix, and counts objects in whole numbers. Each
#   scope tracks only some resources, and opposite scopes cannot be combined.
# custom:
#   severity: error
#   kinds: [ResourceQuota]
#   remedy: Correct the resource or its amount, or move it to a quota with other scopes.
package policy.resource_quota

import data.lib.fields
import data.lib.podspec
import data.lib.quantities
import data.lib.quotas
import data.lib.versions

_spec := input.object.spec

findings contains finding if some finding in fields.check(_spec, ["spec"], _shape)

findings contains fields.fault(["spec", "hard", name], quotas.name_problem(name)) if some name, _ in _spec.hard

findings contains fields.bad_value(["spec", "hard", name], amount, _amount_problem(name, amount)) if {
	some name, amount in _spec.hard
}

findings contains fields.fault(["spec", "hard", name], words) if {
	some name, _ in _spec.hard
	quotas.is_standard(name)
	scope := min({scope | some scope in (_scopes | _selected); _tracked[scope]; not name in _tracked[scope]})
	words := sprintf("is not tracked in scope %s, which allows %s", [scope, fields.listed(_tracked[scope], "and")])
}

findings contains fields.fault(["spec", key], sprintf("may have %s or Not%s, but not both", [scope, scope])) if {
	some key, scopes in {"scopes": _scopes, "scopeSelector": _selected}
	some scope in scopes
	concat("", ["Not", scope]) in scopes
}

_scopes contains scope if some scope in _spec.scopes

_selected contains expression.scopeName if some expression in _spec.scopeSelector.matchExpressions

_amount_problem(name, amount) := "must be a whole number" if {
	name in quotas.counts
	quantities.is_fractional(amount)
} else := "must not be negative" if {
	quantities.value(amount) < 0
} else := podspec.amount_problem(name, amount) if {
	# What a container needs whole, a quota does too, except under "requests.".
	contains(name, "/")
	not startswith(name, "requests.")
}

_compute := ["pods", "cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"]

_tracked := object.union(
	{
		"BestEffort": ["pods"],
		"CrossNamespacePodAffinity": _compute,
		"NotBestEffort": _compute,
		"NotTerminating": _compute,
		"PriorityClass": _compute,
		"Terminating": _compute,
	},
	{"VolumeAttributesClass": ["persistentvolumeclaims", "requests.storage"] | versions.has("VolumeAttributesClass scope")},
)

_scope := {"enum": sort(object.keys(_tracked))}

_only_exists := {"fields": {"operator": {"avoid": [`^(In|NotIn|DoesNotExist)$`, `must be "Exists" for this scope`]}}}

_shape := {"fields": {
	"scopes": {"items": _scope},
	"scopeSelector": {"fields": {"matchExpressions": {"items": {
		"required": ["scopeName", "operator"],
		"fields": {"scopeName": _scope, "operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]}},
		"cases": {
			"operator": {
				"In": {"required": ["values"]},
				"NotIn": {"required": ["values"]},
				"Exists": {"forbidden": ["values"]},
				"DoesNotExist": {"forbidden": ["values"]},
			},
			"scopeName": {
				"BestEffort": _only_exists,
				"CrossNamespacePodAffinity": _only_exists,
				"NotBestEffort": _only_exists,
				"NotTerminating": _only_exists,
				"Terminating": _only_exists,
			},
		},
	}}}},
}}
