package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// lineage is the way of one object through a build. It is worked out from the kustomizations,
// because the library's own notes of origin make a large build many times slower.
type lineage struct {
	// source is the object as it was written. For a generated one, generated finds its fields instead.
	source    *manifest.Object
	generated func(manifest.Path) manifest.Location

	// written is its name at the start, and expected what prefixes, suffixes and namespaces make of it.
	written  string
	expected manifest.Ref

	// layers had the chance to change it, in that order.
	layers []*Kustomization
}

// lineages lists the objects of a build. A Component works on those that its parent has gathered.
func (k *Kustomization) lineages(gathered []lineage) []lineage {
	for _, file := range k.resources {
		for _, object := range file.parsed().Objects {
			gathered = append(gathered, lineage{source: object, written: object.Name, expected: object.Ref})
		}
	}
	for _, included := range k.includes {
		if !included.IsComponent() {
			gathered = append(gathered, included.lineages(nil)...)
		}
	}
	for i, generator := range k.spec.ConfigMapGenerator {
		gathered = append(gathered, k.generatedBy(manifest.Path{"configMapGenerator", i}, "ConfigMap", generator.GeneratorArgs))
	}
	for i, generator := range k.spec.SecretGenerator {
		gathered = append(gathered, k.generatedBy(manifest.Path{"secretGenerator", i}, "Secret", generator.GeneratorArgs))
	}
	for _, included := range k.includes {
		if included.IsComponent() {
			gathered = included.lineages(gathered)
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
func (k *Kustomization) generatedBy(at manifest.Path, kind string, generator types.GeneratorArgs) lineage {
	locate := func(path manifest.Path) manifest.Location {
		for i, pair := range generator.LiteralSources {
			if key, _, _ := strings.Cut(pair, "="); slices.Equal(path, manifest.Path{"data", key}) {
				return k.locate(at.Child("literals", i))
			}
		}
		return k.locate(at)
	}
	return lineage{generated: locate, written: generator.Name, expected: manifest.Ref{Kind: kind, Namespace: generator.Namespace, Name: generator.Name}}
}

// likeliest picks the lineage of a built object. Patches and plugins can rename, so it need not be an exact match.
func (k *Kustomization) likeliest(lineages []lineage, built manifest.Ref) lineage {
	best, bestScore := lineage{generated: func(manifest.Path) manifest.Location { return k.locate(nil) }}, []int{}
	for _, candidate := range lineages {
		if candidate.expected.Kind != built.Kind {
			continue
		}
		if score := candidate.likeness(built); slices.Compare(score, bestScore) >= 0 {
			best, bestScore = candidate, score
		}
	}
	return best
}

// likeness gives scores in order of weight.
func (l lineage) likeness(built manifest.Ref) []int {
	const hashLength = len("-0123456789")
	score := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	rest, expected := strings.CutPrefix(built.Name, l.expected.Name)
	return []int{
		score(expected && (rest == "" || l.source == nil && len(rest) == hashLength)),
		score(strings.Contains(built.Name, l.written)),
		score(l.expected.Namespace == built.Namespace),
		score(l.expected.Group() == built.Group()),
		len(l.written),
	}
}
