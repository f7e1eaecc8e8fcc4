// Package update works out what the API server compares when a manifest is applied over its earlier version.
package update

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// IsDue reports whether an object's manifest has changed, and its applier sends that as an update.
func IsDue(object *manifest.Object) bool {
	return object.Past != nil && !object.Past.Spared && !reflect.DeepEqual(object.Value, object.Past.Object.Value)
}

// Of returns the update that a decoded object is to its Past, on a server of version 1.minor.
func Of(object *manifest.Object, minor int) *manifest.Update {
	old := object.Past.Object
	stored := func(value map[string]any) map[string]any {
		with := object.Copy()
		with.Value, with.Decoded = value, value
		return defaults.Of(with, minor)
	}
	before := defaults.Of(old, minor)
	if object.Schema != nil {
		before = stored(before) // The server reads what it has stored through the CRD as it is now.
	}
	uncertain := slices.Concat(object.Unknown, object.Lost, old.Unknown, object.Past.Random)
	sent := withOldValues(object, uncertain)
	if !object.IsReplaced() {
		sent = withLeftovers(sent, object.Value, old.Decoded, before)
	}
	after := stored(sent)
	if object.Is("", "Secret") {
		after = withOldKeys(after, before, uncertain)
	}
	var node *shape.Node
	if kind := builtin.Find(object.GroupKind()); kind != nil && kind.GoType(object.Version()) != nil {
		node = kind.Shape(object.Version())
	}
	return &manifest.Update{Before: before, After: after, Changed: Differences(before, after, node)}
}

// withOldValues takes each field whose value cannot be known for unchanged. That comes before defaults, which may depend on it.
func withOldValues(object *manifest.Object, uncertain []manifest.Path) map[string]any {
	old := object.Past.Object
	var value any = object.Decoded
	for _, path := range uncertain {
		if len(path) == 0 {
			return old.Decoded
		}
		parent, isKey := path[:len(path)-1], path[0] == "data" || path[0] == "stringData"
		// To add or remove a key is a change, whatever its value.
		isInBoth := path.Lookup(old.Value) != nil && path.Lookup(object.Value) != nil
		if isInBoth || !isKey && parent.Lookup(value) != nil && parent.Lookup(old.Decoded) != nil {
			value = path.With(value, path.Lookup(old.Decoded))
		}
	}
	return value.(map[string]any)
}

// withOldKeys does the same for a Secret's value that has moved between data and stringData.
func withOldKeys(after, before map[string]any, uncertain []manifest.Path) map[string]any {
	for _, path := range uncertain {
		if len(path) != 2 || path[0] != "data" && path[0] != "stringData" {
			continue
		}
		if key := (manifest.Path{"data", path[1]}); key.Lookup(before) != nil && key.Lookup(after) != nil {
			after = key.With(after, key.Lookup(before)).(map[string]any)
		}
	}
	return after
}

// withLeftovers adds the fields that the server has filled in. No manifest has set them, so applying one does not remove them, unless it writes null.
func withLeftovers(sent, written, old, stored map[string]any) map[string]any {
	merged := maps.Clone(sent)
	for key, kept := range stored {
		_, isWritten := written[key]
		fields, isMap := sent[key].(map[string]any)
		switch items, isList := sent[key].([]any); {
		case !isWritten && old[key] == nil:
			merged[key] = kept
		case isMap:
			merged[key] = withLeftovers(fields, manifest.Map(written, key), manifest.Map(old, key), manifest.Map(stored, key))
		case isList && (key == "containers" || key == "initContainers"):
			// These merge by name. In other lists an item's defaults do not depend on its other fields.
			items = slices.Clone(items)
			for i, item := range items {
				if fields, isMap := item.(map[string]any); isMap {
					items[i] = withLeftovers(fields, manifest.Map(written, key, i), namesake(fields, old[key]), namesake(fields, kept))
				}
			}
			merged[key] = items
		}
	}
	return merged
}

func namesake(item map[string]any, list any) map[string]any {
	for _, other := range manifest.List(list) {
		if manifest.Text(other, "name") == manifest.Text(item, "name") {
			return manifest.Map(other)
		}
	}
	return nil
}

// Differences lists the innermost fields in which two values differ. With the node of a built-in kind,
// equal quantities do not, nor do an empty list and none.
func Differences(before, after any, node *shape.Node) (paths []manifest.Path) {
	var visit func(before, after any, node *shape.Node, path manifest.Path)
	visit = func(before, after any, node *shape.Node, path manifest.Path) {
		child := func(step any) *shape.Node {
			if node == nil {
				return nil
			}
			return node.Child(step)
		}
		oldFields, fields := manifest.Map(before), manifest.Map(after)
		oldItems, items := manifest.List(before), manifest.List(after)
		switch {
		case reflect.DeepEqual(before, after):
		case oldFields != nil && fields != nil, len(oldFields)+len(fields) > 0 && (before == nil || after == nil):
			keys := slices.AppendSeq(slices.Collect(maps.Keys(oldFields)), maps.Keys(fields))
			slices.Sort(keys)
			for _, key := range slices.Compact(keys) {
				visit(oldFields[key], fields[key], child(key), path.Child(key))
			}
		case len(items) > 0 && len(items) == len(oldItems):
			for i := range items {
				visit(oldItems[i], items[i], child(i), path.Child(i))
			}
		case node == nil || !isSame(before, after, node):
			paths = append(paths, path)
		}
	}
	visit(before, after, node, nil)
	return paths
}

func isSame(before, after any, node *shape.Node) bool {
	if node.Type != shape.Quantity {
		return (node.Type == shape.List || node.IsMap()) && len(manifest.List(before))+len(manifest.List(after)) == 0
	}
	old, oldErr := resource.ParseQuantity(manifest.Text(before))
	now, err := resource.ParseQuantity(manifest.Text(after))
	return oldErr == nil && err == nil && old.Equal(now)
}
