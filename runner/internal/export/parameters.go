package export

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// onlySeverity is the parameter through which a constraint takes only its share of a rule's findings.
const onlySeverity = "onlySeverity"

// parameterSchema describes a rule's parameters with a structural schema, as Gatekeeper demands.
func parameterSchema(rule *catalog.Rule) object {
	properties := object{onlySeverity: object{
		"type": "string", "enum": []manifest.Severity{manifest.Error, manifest.Warning}, "description": "Report only the findings of this severity.",
	}}
	for name, param := range rule.ParamInfo {
		property := schemaOf(param, rule.Params[name])
		if param.Doc != "" {
			property["description"] = param.Doc
		}
		properties[name] = property
	}
	return object{"type": "object", "properties": properties}
}

func schemaOf(param catalog.Param, value any) object {
	const anything = "x-kubernetes-preserve-unknown-fields"
	switch param.Type {
	case "":
		return object{anything: true}
	case "map":
		return object{"type": "object", anything: true}
	case "list":
		items, _ := value.([]any)
		if slices.ContainsFunc(items, func(item any) bool { _, isText := item.(string); return !isText }) {
			return object{"type": "array", "items": object{anything: true}}
		}
		return object{"type": "array", "items": object{"type": "string"}}
	}
	if len(param.Enum) > 0 && param.Type == "string" {
		return object{"type": param.Type, "enum": param.Enum}
	}
	return object{"type": param.Type}
}
