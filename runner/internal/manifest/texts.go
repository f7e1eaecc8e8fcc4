package manifest

// EachText calls visit for every string in value, at any depth, the keys of maps included.
func EachText(value any, visit func(string)) {
	switch value := value.(type) {
	case string:
		visit(value)
	case []any:
		for _, item := range value {
			EachText(item, visit)
		}
	case map[string]any:
		for key, field := range value {
			visit(key)
			EachText(field, visit)
		}
	}
}
