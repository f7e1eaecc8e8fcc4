package worker

import (
	"slices"

	"helm.sh/helm/v4/pkg/chart/common"
)

// deepCopy copies what a template can change, and shares the rest. Charts copy their whole
// context, which takes the usual function a call of reflection for each byte of their files.
func deepCopy(value any) any {
	switch value := value.(type) {
	case common.Values:
		return common.Values(copyFields(value))
	case map[string]any:
		return copyFields(value)
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = deepCopy(item)
		}
		return items
	case []string:
		return slices.Clone(value)
	}
	return value
}

func copyFields(fields map[string]any) map[string]any {
	copied := make(map[string]any, len(fields))
	for key, field := range fields {
		copied[key] = deepCopy(field)
	}
	return copied
}
