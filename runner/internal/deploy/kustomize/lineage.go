package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// lineage is the way of one object through a build.
type lineage struct {
	mark string
	// file is the real path of the file or kustomization that it starts from.
	file string
	// source is the object as it was written. For a generated one, generated finds its fields instead.
	source    *manifest.Object
	generated func(manifest.Path) manifest.Location
	// written is the name that a generator gives.
	written string

	// expected is what prefixes, suffixes and namespaces make of its name.
	expected manifest.Ref
	// layers had the chance to change it, in that order.
	layers []*Kustomization
}

// lineages lists the objects of k. A Component works on those that its parent has gathered.
func (b *building) lineages(k *Kustomization, gathered []lineage) []lineage {
	for _, file := range slices.Concat(k.resources, b.given[k]) {
		for index, object := range file.parsed().Objects {
			gathered = append(gathered, lineage{mark: file.mark(index), file: file.path, source: object, expected: object.Ref})
		}
	}
	for _, included := range k.includes {
		if !included.IsComponent() {
			gathered = append(gathered, b.lineages(included, nil)...)
		}
	}
	for i, generator := range k.spec.ConfigMapGenerator {
		gathered = append(gathered, k.generatedBy("configMapGenerator", i, "ConfigMap", generator.GeneratorArgs))
	}
	for i, generator := range k.spec.SecretGenerator {
		gathered = append(gathered, k.generatedBy("secretGenerator", i, "Secret", generator.GeneratorArgs))
	}
	for _, included := range k.includes {
		if included.IsComponent() {
			gathered = b.lineages(included, gathered)
		}
	}
	for i := range gathered {
		each := &gathered[i]
		each.layers = append(each.layers, k)
		each.expected.Name = k.spec.NamePrefix + each.expected.Name + k.spec.NameSuffix
		each.expected.Namespace = cmp.Or(k.spec.Namespace, each.expected.Namespace)
	}
	return gathered
}

// generatedBy locates the fields of a generated object at the generator's entry, and a key at the line that gives it.
func (k *Kustomization) generatedBy(field string, index int, kind string, generator types.GeneratorArgs) lineage {
	at := manifest.Path{field, index}
	locate := func(path manifest.Path) manifest.Location {
		for i, pair := range generator.LiteralSources {
			if key, _, _ := strings.Cut(pair, "="); slices.Equal(path, manifest.Path{"data", key}) {
				return k.locate(at.Child("literals", i))
			}
		}
		return k.locate(at)
	}
	return lineage{mark: k.generatorMark(kind, index), file: k.file, generated: locate, written: generator.Name, expected: manifest.Ref{Kind: kind, Namespace: generator.Namespace, Name: generator.Name}}
}

// lineagesByMark also files each under its expected kind and name, for an object that has lost its mark.
func (b *building) lineagesByMark() map[string][]lineage {
	byMark := map[string][]lineage{}
	for _, each := range b.lineages(b.Kustomization, nil) {
		for _, key := range []string{each.mark, each.expected.Kind + "/" + each.expected.Name} {
			byMark[key] = append(byMark[key], each)
		}
	}
	return byMark
}

// lineageOf picks the way of a built object. One that a build includes twice, as through two bases, has two.
func (k *Kustomization) lineageOf(byMark map[string][]lineage, mark string, built manifest.Ref) lineage {
	ways := byMark[cmp.Or(mark, built.Kind+"/"+built.Name)]
	if len(ways) == 0 {
		return lineage{generated: func(manifest.Path) manifest.Location { return k.locate(nil) }}
	}
	fit := func(way lineage) (points int) {
		if strings.HasPrefix(built.Name, way.expected.Name) {
			points += 2
		}
		if way.expected.Namespace == built.Namespace {
			points++
		}
		return points
	}
	return slices.MaxFunc(ways, func(a, b lineage) int { return fit(a) - fit(b) })
}
