package manifest

import (
	"maps"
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

// List returns the list that the steps lead to in value, or nil.
func List(value any, steps ...any) []any {
	found, _ := Path(steps).Lookup(value).([]any)
	return found
}

// Map returns the map that the steps lead to in value, or nil.
func Map(value any, steps ...any) map[string]any {
	found, _ := Path(steps).Lookup(value).(map[string]any)
	return found
}

// Texts returns the strings of the list that the steps lead to in value.
func Texts(value any, steps ...any) (texts []string) {
	for _, item := range List(value, steps...) {
		texts = append(texts, Text(item))
	}
	return texts
}

// IsTrue reports whether the steps lead to true in value.
func IsTrue(value any, steps ...any) bool {
	return Path(steps).Lookup(value) == true
}

// PathsOf lists the paths of the strings in value that picks wants, in order.
func PathsOf(value any, picks func(string) bool) (paths []Path) {
	var visit func(value any, path Path)
	visit = func(value any, path Path) {
		switch value := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				visit(value[key], append(path, key))
			}
		case []any:
			for index, item := range value {
				visit(item, append(path, index))
			}
		case string:
			if picks(value) {
				paths = append(paths, slices.Clone(path))
			}
		}
	}
	visit(value, nil)
	return paths
}

// MapTexts returns a copy of value with each key and string replaced.
func MapTexts(value any, replace func(string) string) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[replace(key)] = MapTexts(field, replace)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = MapTexts(item, replace)
		}
		return items
	case string:
		return replace(value)
	}
	return value
}

// With returns root with value at the path, copying only what lies on the way. A nil value removes a key.
func (p Path) With(root, value any) any {
	if len(p) == 0 {
		return value
	}
	if index, isIndex := p[0].(int); isIndex {
		items, _ := root.([]any)
		if index >= len(items) {
			return root
		}
		items = slices.Clone(items)
		items[index] = p[1:].With(items[index], value)
		return items
	}
	key := p[0].(string)
	fields, _ := root.(map[string]any)
	edited := make(map[string]any, len(fields)+1)
	maps.Copy(edited, fields)
	if edited[key] = p[1:].With(fields[key], value); edited[key] == nil {
		delete(edited, key)
	}
	return edited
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
