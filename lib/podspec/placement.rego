package lib.podspec

import data.lib.versions

# Shapes that a pod shares with a RuntimeClass and a PersistentVolume.

tolerations := {"items": {
	"fields": {
		"effect": {"enum": ["NoSchedule", "PreferNoSchedule", "NoExecute"]},
		"key": {"format": "qualified_name"},
		"operator": {"enum": ["Equal", "Exists"]},
	},
	"cases": {
		"operator": {"": _equal, "Equal": _equal, "Exists": {"forbidden": ["value"]}},
		"effect": {"": _no_eviction, "NoSchedule": _no_eviction, "PreferNoSchedule": _no_eviction},
	},
}}

_equal := {"required": ["key"], "fields": {"value": {"format": "label_value"}}}

_no_eviction := {"forbidden": ["tolerationSeconds"], "fields": {"tolerationSeconds": {"pointer": true}}}

node_selector := {"required": ["nodeSelectorTerms"], "fields": {"nodeSelectorTerms": {"items": _required_term}}}

_required_term := object.union(node_term, {"fields": {"matchExpressions": {"items": {"fields": values}}}}) if {
	versions.has("node affinity value check")
	values := {"values": {"items": {"format": "label_value"}}}
} else := node_term

node_term := {"fields": {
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
