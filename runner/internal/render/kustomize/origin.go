package kustomize

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// origin locates each field of a built object in the file that set it.
type origin struct {
	ref     manifest.Ref
	value   map[string]any
	history func() history
}

// history is where an object came from.
type history struct {
	// source is the object as it was written. For a generated one, generator finds its fields instead.
	source    *manifest.Object
	generator func(manifest.Path) manifest.Location

	// layers had the chance to change it. The last to do so comes first.
	layers []*Kustomization
}

func newOrigin(root *Kustomization, object *manifest.Object, note resource.Origin) origin {
	ref := object.Ref
	return origin{ref: ref, value: object.Value, history: sync.OnceValue(func() history { return root.trace(ref, note) })}
}

func (o origin) Locate(path manifest.Path) manifest.Location {
	location := o.locate(path)
	if o.ref.IsSecret() {
		location.Excerpt = ""
	}
	return location
}

func (o origin) locate(path manifest.Path) manifest.Location {
	history := o.history()
	if history.source == nil {
		return history.generator(path)
	}
	wanted := path.Lookup(o.value)
	setsIt := func(m match) bool { return m.depth == len(path) && reflect.DeepEqual(m.value, wanted) }
	best, bestOrigin := follow(history.source.Value, o.value, path), history.source.Origin
	if setsIt(best) {
		return bestOrigin.Locate(best.path)
	}
	for _, layer := range history.layers {
		if field := layer.fieldThatSets(path, wanted, history.source.Name); field != nil {
			return layer.locate(field)
		}
		for _, patch := range slices.Backward(layer.patches) {
			if !patch.mayApply(history.source.Ref, o.ref) {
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
	return bestOrigin.Locate(best.path)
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

func (k *Kustomization) trace(built manifest.Ref, note resource.Origin) history {
	all := k.closure()
	if note.ConfiguredIn != "" {
		folder := find.Real(filepath.Dir(filepath.Join(k.Folder, note.ConfiguredIn)))
		for _, layer := range slices.Backward(all) {
			if layer.Folder == folder {
				return history{generator: layer.generatorOf(built)}
			}
		}
	}
	var files []*resourceFile
	for _, layer := range all {
		files = append(files, layer.resources...)
	}
	noted := find.Real(filepath.Join(k.Folder, note.Path))
	if i := slices.IndexFunc(files, func(file *resourceFile) bool { return file.path == noted }); i >= 0 {
		files = files[i : i+1]
	}
	var source *manifest.Object
	var sourceFile *resourceFile
	for _, file := range files {
		for _, object := range file.parsed().Objects {
			if likeness(object.Ref, built) > 0 && (source == nil || likeness(object.Ref, built) > likeness(source.Ref, built)) {
				source, sourceFile = object, file
			}
		}
	}
	if source == nil {
		return history{generator: k.generatorOf(built)}
	}
	return history{source: source, layers: k.layersAbove(sourceFile)}
}

// likeness scores source as the origin of built, whose name may have grown at both ends or been replaced.
func likeness(source, built manifest.Ref) int {
	if source.Kind != built.Kind {
		return 0
	}
	score := 1
	if strings.Contains(built.Name, source.Name) {
		score += 2 * len(source.Name)
	}
	if source.Namespace == built.Namespace {
		score++
	}
	return score
}

// layersAbove lists the kustomizations between k and a file, and their Components. It is empty if k does not reach the file.
func (k *Kustomization) layersAbove(file *resourceFile) []*Kustomization {
	layers, reaches := []*Kustomization{k}, slices.Contains(k.resources, file)
	for _, included := range slices.Backward(k.includes) {
		below := included.layersAbove(file)
		reaches = reaches || len(below) > 0
		if len(below) == 0 && included.IsComponent() {
			below = slices.DeleteFunc(included.closure(), func(layer *Kustomization) bool { return !layer.IsComponent() })
		}
		layers = append(layers, below...)
	}
	if !reaches {
		return nil
	}
	return layers
}

// generatorOf locates the fields of a generated object at the generator's entry, and a key at the line that gives it.
func (k *Kustomization) generatorOf(built manifest.Ref) func(manifest.Path) manifest.Location {
	var at manifest.Path
	var best types.GeneratorArgs
	consider := func(entry manifest.Path, kind string, generator types.GeneratorArgs) {
		if kind == built.Kind && strings.Contains(built.Name, generator.Name) && len(generator.Name) > len(best.Name) {
			at, best = entry, generator
		}
	}
	for i, generator := range k.spec.ConfigMapGenerator {
		consider(manifest.Path{"configMapGenerator", i}, "ConfigMap", generator.GeneratorArgs)
	}
	for i, generator := range k.spec.SecretGenerator {
		consider(manifest.Path{"secretGenerator", i}, "Secret", generator.GeneratorArgs)
	}
	return func(path manifest.Path) manifest.Location {
		if len(path) == 2 && path[0] == "data" {
			if i := slices.IndexFunc(best.LiteralSources, func(pair string) bool { key, _, _ := strings.Cut(pair, "="); return key == path[1] }); i >= 0 {
				return k.locate(at.Child("literals", i))
			}
		}
		return k.locate(at)
	}
}
