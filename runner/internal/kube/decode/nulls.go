package decode

import (
	"maps"
	"slices"
)

// WithoutNulls returns fields less every key, at any depth, whose value is null. It shares what has none.
func WithoutNulls(fields map[string]any) map[string]any {
	pruned, _ := withoutNulls(fields)
	return pruned.(map[string]any)
}

func withoutNulls(value any) (any, bool) {
	changed := false
	switch value := value.(type) {
	case map[string]any:
		edited := value
		for key, field := range value {
			if pruned, differs := withoutNulls(field); differs || field == nil {
				if !changed {
					edited, changed = maps.Clone(value), true
				}
				if edited[key] = pruned; pruned == nil {
					delete(edited, key)
				}
			}
		}
		return edited, changed
	case []any:
		edited := value
		for index, item := range value {
			if pruned, differs := withoutNulls(item); differs {
				if !changed {
					edited, changed = slices.Clone(value), true
				}
				edited[index] = pruned
			}
		}
		return edited, changed
	}
	return value, false
}
