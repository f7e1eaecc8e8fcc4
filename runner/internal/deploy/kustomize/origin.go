package kustomize

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// origin locates each field of a built object in the file that set it.
type origin struct {
	ref     manifest.Ref
	value   map[string]any
	lineage func() lineage
}

func (o origin) Locate(path manifest.Path) manifest.Location {
	location := o.locate(path)
	if o.ref.IsSecret() {
		location.Excerpt = ""
	}
	return location
}

func (o origin) locate(path manifest.Path) manifest.Location {
	lineage := o.lineage()
	if lineage.source == nil {
		return lineage.generated(path)
	}
	wanted := path.Lookup(o.value)
	setsIt := func(m match) bool { return m.depth == len(path) && reflect.DeepEqual(m.value, wanted) }
	best, bestOrigin := follow(lineage.source.Value, o.value, path), lineage.source.Origin
	if setsIt(best) {
		return bestOrigin.Locate(best.path)
	}
	for _, layer := range slices.Backward(lineage.layers) {
		if field := layer.fieldThatSets(path, wanted, lineage.source.Name); field != nil {
			return layer.locate(field)
		}
		for _, patch := range slices.Backward(layer.patches) {
			if !patch.mayApply(lineage.source.Ref, o.ref) {
				continue
			}
			found := patch.follow(o.value, path)
			if setsIt(found) {
				return patch.origin.Locate(found.path)
			}
			if found.depth > best.depth {
				best, bestOrigin = found, patch.origin
			}
		}
	}
	location := bestOrigin.Locate(best.path)
	location.Span.Exact = false
	return location
}

// fieldThatSets returns the kustomization's own field that gives path its value, or nil.
// Prefixes and suffixes do not count: a name is best shown where the object is.
func (k *Kustomization) fieldThatSets(path manifest.Path, value any, objectName string) manifest.Path {
	if len(path) == 0 || value == nil {
		return nil
	}
	key, _ := path[len(path)-1].(string)
	text, _ := value.(string)
	for i, image := range k.spec.Images {
		if key == "image" && strings.HasPrefix(text, cmp.Or(image.NewName, image.Name)) && strings.Contains(text, cmp.Or(image.Digest, image.NewTag)) {
			return manifest.Path{"images", i}
		}
	}
	for i, replicas := range k.spec.Replicas {
		if key == "replicas" && value == replicas.Count && strings.Contains(replicas.Name, objectName) {
			return manifest.Path{"replicas", i}
		}
	}
	holds := func(pairs map[string]string) bool { return text != "" && pairs[key] == text }
	for i, labels := range k.spec.Labels {
		if holds(labels.Pairs) {
			return manifest.Path{"labels", i, "pairs", key}
		}
	}
	switch {
	case holds(k.spec.CommonLabels): //nolint:staticcheck // Users still write the deprecated fields.
		return manifest.Path{"commonLabels", key}
	case holds(k.spec.CommonAnnotations):
		return manifest.Path{"commonAnnotations", key}
	case holds(map[string]string{"namespace": k.spec.Namespace}):
		return manifest.Path{"namespace"}
	}
	return nil
}
