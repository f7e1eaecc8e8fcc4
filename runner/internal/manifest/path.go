package manifest

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads into an object. Each step is a string key or an int index.
type Path []any

// Child returns a new path that goes further by steps.
func (p Path) Child(steps ...any) Path {
	return slices.Concat(p, Path(steps))
}

// Within reports whether p is ancestor or lies below it.
func (p Path) Within(ancestor Path) bool {
	return len(p) >= len(ancestor) && slices.Equal(p[:len(ancestor)], ancestor)
}

// Lookup returns what p leads to in value, or nil.
func (p Path) Lookup(value any) any {
	for _, step := range p {
		switch step := step.(type) {
		case string:
			fields, _ := value.(map[string]any)
			value = fields[step]
		case int:
			items, _ := value.([]any)
			if step < 0 || step >= len(items) {
				return nil
			}
			value = items[step]
		}
	}
	return value
}

// Text returns the string that the steps lead to in value, or "".
func Text(value any, steps ...any) string {
	found, _ := Path(steps).Lookup(value).(string)
	return found
}

// String spells the path as the API server does: spec.containers[0].image, metadata.labels[a.b/c].
func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch step := step.(type) {
		case int:
			text.WriteString("[" + strconv.Itoa(step) + "]")
		case string:
			if step == "" || strings.ContainsAny(step, ".[] =*") {
				text.WriteString("[" + step + "]")
				continue
			}
			if text.Len() > 0 {
				text.WriteByte('.')
			}
			text.WriteString(step)
		}
	}
	return text.String()
}
