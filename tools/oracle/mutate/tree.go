package mutate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/tools/oracle/verdicts"
)

type object = verdicts.Object

// A path leads into an object by keys (strings) and indexes (ints).
type path []any

func (p path) String() string {
	var text strings.Builder
	for _, step := range p {
		fmt.Fprintf(&text, "/%v", step)
	}
	return text.String()
}

func (p path) parent() path { return p[:max(0, len(p)-1)] }

func (p path) child(step any) path { return append(slices.Clip(p), step) }

// keys returns the path without its indexes.
func (p path) keys() []string {
	var keys []string
	for _, step := range p {
		if key, ok := step.(string); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// get returns nil where the path leads nowhere.
func get(value any, at path) any {
	for _, step := range at {
		switch step := step.(type) {
		case string:
			fields, _ := value.(object)
			value = fields[step]
		case int:
			items, _ := value.([]any)
			if step >= len(items) {
				return nil
			}
			value = items[step]
		}
	}
	return value
}

// set stores a value under a parent that exists.
func set(root object, at path, value any) {
	switch parent := get(root, at.parent()).(type) {
	case object:
		parent[at[len(at)-1].(string)] = value
	case []any:
		parent[at[len(at)-1].(int)] = value
	}
}

func remove(root object, at path) {
	switch step := at[len(at)-1].(type) {
	case string:
		delete(get(root, at.parent()).(object), step)
	case int:
		set(root, at.parent(), slices.Delete(get(root, at.parent()).([]any), step, step+1))
	}
}

func clone(value any) any {
	switch value := value.(type) {
	case object:
		fields := make(object, len(value))
		for key, field := range value {
			fields[key] = clone(field)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for index, item := range value {
			items[index] = clone(item)
		}
		return items
	default:
		return value
	}
}

// pathsBelow lists, in a fixed order, every path that extends the given one.
// The object's type is left out: changed, it would name another API or none.
func pathsBelow(root object, at path) []path {
	var steps []any
	switch value := get(root, at).(type) {
	case object:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if len(at) > 0 || (key != "apiVersion" && key != "kind") {
				steps = append(steps, key)
			}
		}
	case []any:
		for index := range value {
			steps = append(steps, index)
		}
	}
	var paths []path
	for _, step := range steps {
		paths = append(append(paths, at.child(step)), pathsBelow(root, at.child(step))...)
	}
	return paths
}
