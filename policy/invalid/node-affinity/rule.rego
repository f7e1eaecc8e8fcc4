# METADATA
# title: Node affinity is invalid
# description: >-
#   A required node affinity needs a term, a preferred one needs a weight from 1 to 100, and each expression
#   needs the values that its operator takes.
# custom:
#   severity: error
#   kinds: [Workload]
#   when: [nodeAffinity]
#   remedy: Give In and NotIn some values, Gt and Lt one, and Exists and DoesNotExist none.
package policy.node_affinity

import data.lib.podspec

findings contains finding if {
	some finding in podspec.check(podspec.part(podspec.pod, ["affinity", "nodeAffinity"]), _affinity)
}

_affinity := {"fields": {
	"requiredDuringSchedulingIgnoredDuringExecution": {
		"required": ["nodeSelectorTerms"],
		"fields": {"nodeSelectorTerms": {"items": _required_term}},
	},
	"preferredDuringSchedulingIgnoredDuringExecution": {"items": {
		"required": ["weight"],
		"fields": {"weight": {"min": 1, "max": 100}, "preference": _term},
	}},
}}

_required_term := object.union(_term, {"fields": {"matchExpressions": {"items": {"fields": {"values": values}}}}}) if {
	podspec.supports("node affinity value check")
	values := {"items": {"format": "label_value"}}
} else := _term

_term := {"fields": {
	"matchExpressions": {"items": {
		"required": ["key", "operator"],
		"fields": {
			"key": {"format": "qualified_name"},
			"operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]},
		},
		"cases": {"operator": {
			"In": {"required": ["values"]},
			"NotIn": {"required": ["values"]},
			"Exists": {"forbidden": ["values"]},
			"DoesNotExist": {"forbidden": ["values"]},
			"Gt": {"required": ["values"], "fields": {"values": {"max_items": 1}}},
			"Lt": {"required": ["values"], "fields": {"values": {"max_items": 1}}},
		}},
	}},
	"matchFields": {"items": {
		"required": ["key", "operator", "values"],
		"fields": {
			"key": {"enum": ["metadata.name"]},
			"operator": {"enum": ["In", "NotIn"]},
			"values": {"max_items": 1, "items": {"format": "dns_subdomain"}},
		},
	}},
}}
