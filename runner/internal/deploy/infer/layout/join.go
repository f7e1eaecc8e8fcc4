// Package layout guesses from folders and repeated objects what is deployed together, where no deployer says.
package layout

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Join puts parts that are applied one after another into set. One part may define an object that
// another has defined, which is no duplicate. Such repeats are judged in further sets, which see the first.
func Join(set *manifest.Set, parts [][]*manifest.Object) []*manifest.Set {
	type definers struct{ count, last int }
	layers := []*manifest.Set{set}
	count := 0
	for _, objects := range parts {
		count += len(objects)
	}
	defined, placed := make(map[manifest.Identity]definers, count), make(map[*manifest.Object]bool, count)
	for part, objects := range parts {
		for _, object := range objects {
			if placed[object] {
				continue
			}
			placed[object] = true
			id := identity(object)
			by := defined[id]
			if by.count == 0 || by.last != part && object.Name != "" {
				by = definers{count: by.count + 1, last: part}
				defined[id] = by
			}
			if by.count > len(layers) {
				layers = append(layers, &manifest.Set{
					ID: fmt.Sprintf("%s#%d", set.ID, by.count), Unseen: []string{manifest.AnyNamespace},
					RepeatsOf: set.ID,
					Suppliers: append(slices.Clip(set.Suppliers), manifest.Supplier{Namespace: manifest.AnyNamespace}),
					Name:      fmt.Sprintf("%s (definition %d)", set.Name, by.count),
					Reason:    "objects that another part of " + set.Name + " defines too",
				})
			}
			layers[by.count-1].Objects = append(layers[by.count-1].Objects, object)
		}
	}
	for _, layer := range layers[1:] {
		set.Repeats = append(set.Repeats, layer.Objects...)
		// Namespaces and CRDs, the usual repeats, refer to nothing.
		if slices.ContainsFunc(layer.Objects, func(object *manifest.Object) bool { return !isCommonGround(object) }) {
			AddContext(layer, slices.Concat(set.Objects, set.Context))
		}
	}
	return layers
}

// AddContext lets the set look up those of objects that it has no definition of.
func AddContext(set *manifest.Set, objects []*manifest.Object) {
	if len(objects) == 0 {
		return
	}
	defined := map[manifest.Identity]bool{}
	for _, object := range slices.Concat(set.Objects, set.Context) {
		defined[identity(object)] = true
	}
	for _, object := range objects {
		if id := identity(object); !defined[id] {
			defined[id] = true
			set.Context = append(set.Context, object)
		}
	}
}

// Narrow moves the objects that are not to be judged into the set's context.
func Narrow(set *manifest.Set, judged func(*manifest.Object) bool) {
	all := set.Objects
	set.Objects = nil
	for _, object := range all {
		if judged(object) {
			set.Objects = append(set.Objects, object)
		} else {
			set.Context = append(set.Context, object)
		}
	}
}

// identity disregards a stray namespace, which the schema stage has yet to clear.
func identity(object *manifest.Object) manifest.Identity {
	id := object.Identity()
	if kube.IsClusterScoped(object.GroupKind()) {
		id.Namespace = ""
	}
	return id
}

// isCommonGround picks the objects that the parts of one deployment often each define, so that any may be applied first.
func isCommonGround(object *manifest.Object) bool {
	return object.Kind == "Namespace" || object.Kind == "CustomResourceDefinition"
}
