package kustomize

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// match is how far a path into a built object also leads into one of the documents that made it.
type match struct {
	// depth counts the steps of the built object's path that were followed.
	depth int

	// path leads to the same place in the document, and value is what stands there.
	path  manifest.Path
	value any
}

// mergeKeys are the fields by which patches tell the items of a list apart.
var mergeKeys = []string{"mountPath", "containerPort", "port", "name", "topologyKey", "ip"}

// follow walks path through built and written together. Merging reorders lists, so items are paired by content.
func follow(written, built any, path manifest.Path) match {
	found := match{value: written}
	for _, step := range path {
		built = manifest.Path{step}.Lookup(built)
		switch key := step.(type) {
		case string:
			fields, _ := found.value.(map[string]any)
			if _, present := fields[key]; !present {
				return found
			}
		case int:
			items, _ := found.value.([]any)
			if step = counterpart(items, built, key); step == -1 {
				return found
			}
		}
		found = match{depth: found.depth + 1, path: append(found.path, step), value: manifest.Path{step}.Lookup(found.value)}
	}
	return found
}

// counterpart returns the index among items of the item that was built at index, or -1.
func counterpart(items []any, built any, index int) int {
	if index < len(items) && reflect.DeepEqual(items[index], built) {
		return index
	}
	if i := slices.IndexFunc(items, func(item any) bool { return reflect.DeepEqual(item, built) }); i >= 0 {
		return i
	}
	for _, key := range mergeKeys {
		if id := (manifest.Path{key}).Lookup(built); id != nil {
			return slices.IndexFunc(items, func(item any) bool { return reflect.DeepEqual(manifest.Path{key}.Lookup(item), id) })
		}
	}
	if index < len(items) {
		return index
	}
	return -1
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// follow finds path in the fragment, or in the value of the last operation that leads furthest along it.
func (p *patch) follow(built map[string]any, path manifest.Path) match {
	operations, isList := p.value.([]any)
	if !isList {
		return follow(p.value, built, path)
	}
	var best match
	for i, operation := range operations {
		pointer := manifest.Text(operation, "path")
		value, steps := manifest.Path{"value"}.Lookup(operation), strings.Split(pointer, "/")[1:]
		if value == nil || len(steps) > len(path) || !pointsAt(steps, path[:len(steps)], value, built) {
			continue
		}
		found := follow(value, path[:len(steps)].Lookup(built), path[len(steps):])
		if found.depth += len(steps); found.depth >= best.depth {
			best = match{depth: found.depth, path: manifest.Path{i, "value"}.Child(found.path...), value: found.value}
		}
	}
	return best
}

// pointsAt reports whether an operation puts its value at path. "-" appends, to an index that only the value can tell.
func pointsAt(steps []string, path manifest.Path, value any, built map[string]any) bool {
	return slices.EqualFunc(steps, path, func(text string, step any) bool {
		index, isIndex := step.(int)
		if isIndex && text == "-" {
			return counterpart([]any{value}, path.Lookup(built), 1) == 0
		}
		return isIndex && text == strconv.Itoa(index) || step == pointerEscapes.Replace(text)
	})
}
