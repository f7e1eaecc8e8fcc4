package lib.selectors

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
