package lib.selectors

import data.lib.fields

# The findings for a LabelSelector that stands at a path.
faults(selector, path) := fields.check(selector, path, shape)

# What the API server demands of a LabelSelector, as a shape for lib.fields.
shape := {"fields": {"matchLabels": {"labels": true}, "matchExpressions": expressions_shape}}

expressions_shape := {"items": {
	"required": ["key", "operator"],
	"fields": {
		"key": {"format": "qualified_name"},
		"operator": {"enum": ["In", "NotIn", "Exists", "DoesNotExist"]},
		"values": {"items": {"format": "label_value"}},
	},
	"cases": {"operator": {
		"In": {"required": ["values"]},
		"NotIn": {"required": ["values"]},
		"Exists": {"forbidden": ["values"]},
		"DoesNotExist": {"forbidden": ["values"]},
	}},
}}
