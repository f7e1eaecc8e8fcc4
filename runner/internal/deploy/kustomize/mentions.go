package kustomize

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// In a build, one object affects another only if the other holds its name, from before or after a rename, in any string.
// The library looks such names up in the object's final namespace and among the cluster-scoped objects.

type place struct{ name, namespace string }

// noNamespace is that of cluster-scoped objects.
const noNamespace = ""

// These bound the work of trying each prefix and suffix on every string. No object can have a longer name.
const mostAffixes, longestName = 64, 253

// linker finds what each piece needs.
type linker struct {
	prefixes, suffixes []string
	defined            map[place]*group
}

// link fails when the names in the build cannot be followed.
func (p *partition) link() bool {
	l := &linker{defined: map[place]*group{}}
	for _, layer := range p.layers {
		l.prefixes, l.suffixes = append(l.prefixes, layer.spec.NamePrefix), append(l.suffixes, layer.spec.NameSuffix)
	}
	l.prefixes, l.suffixes = distinct(l.prefixes), distinct(l.suffixes)
	ways := p.lineages(p.Kustomization, nil)
	if len(l.prefixes)+len(l.suffixes) > mostAffixes || slices.ContainsFunc(ways, func(way lineage) bool { return way.writtenName() == "" }) {
		return false
	}
	for _, way := range ways {
		owner := p.pieceOf(way)
		owner.objects++
		l.define(owner, way.writtenName(), way.finalNamespace())
	}
	reaches := map[*Kustomization][]string{}
	for _, way := range ways {
		owner, reach := p.pieceOf(way), way.reach()
		// The library must meet two objects of one name, to refuse or to merge them.
		l.mention(owner, way.writtenName(), []string{way.finalNamespace()})
		if way.source != nil {
			l.mention(owner, way.source.Value, reach)
		}
		for _, layer := range way.layers {
			reaches[layer] = append(reaches[layer], reach...)
		}
	}
	for layer, reach := range reaches {
		reaches[layer] = distinct(reach)
	}
	for layer, owner := range p.ofSmall {
		for _, part := range layer.closure() {
			l.mentionInSpec(owner, part, reaches[part])
		}
	}
	for layer, owner := range p.ofLarge {
		l.mentionInSpec(owner, layer, reaches[layer])
		for _, part := range componentsOf(layer) {
			l.mentionInSpec(owner, part, reaches[part])
			p.pin(owner, part)
		}
	}
	return true
}

// componentsOf lists a layer's Components, and all that they include.
func componentsOf(k *Kustomization) (layers []*Kustomization) {
	for _, included := range k.includes {
		if included.IsComponent() {
			layers = append(layers, included.closure()...)
		}
	}
	return layers
}

// pin makes a large layer need the pieces that a part of its Components builds too, since a Component is never pruned.
func (p *partition) pin(large *piece, part *Kustomization) {
	if p.ofSmall[part] != nil {
		large.need(p.ofSmall[part])
	}
	for _, file := range part.resources {
		for _, each := range p.ofFile[file] {
			large.need(each.piece)
		}
	}
}

func (p *partition) pieceOf(way lineage) (owner *piece) {
	for _, layer := range slices.Backward(way.layers) {
		if p.ofSmall[layer] != nil {
			return p.ofSmall[layer]
		}
		owner = cmp.Or(p.ofLarge[layer], owner)
	}
	return cmp.Or(p.ofMark[way.mark], owner)
}

func distinct(texts []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(texts))), func(text string) bool { return text == "" })
}

func (way lineage) writtenName() string {
	if way.source == nil {
		return way.written
	}
	return way.source.Name
}

func (way lineage) finalNamespace() string {
	group, version := resid.ParseGroupVersion(way.expected.APIVersion)
	switch {
	case way.source != nil && resid.NewGvk(group, version, way.expected.Kind).IsClusterScoped():
		return noNamespace
	case way.source != nil && way.source.Text("metadata", "annotations", konfig.HelmGeneratedAnnotation) == "true":
		return cmp.Or(way.source.Namespace, resid.DefaultNamespace)
	default:
		return cmp.Or(way.expected.Namespace, resid.DefaultNamespace)
	}
}

// reach lists the namespaces in which the library looks up what an object refers to.
func (way lineage) reach() []string {
	if way.expected.Kind == "Namespace" && way.finalNamespace() == noNamespace {
		return nil
	}
	namespaces := []string{cmp.Or(way.finalNamespace(), manifest.AnyNamespace)}
	if way.source != nil && way.expected.Kind == "RoleBinding" {
		for _, subject := range manifest.List(way.source.Value, "subjects") {
			namespaces = append(namespaces, manifest.Text(subject, "namespace"))
		}
		if slices.ContainsFunc(way.layers, patchesSubjects) {
			return []string{manifest.AnyNamespace}
		}
	}
	return namespaces
}

func patchesSubjects(k *Kustomization) bool {
	return slices.ContainsFunc(k.patches, func(each *patch) bool {
		return manifest.Map(each.value)["subjects"] != nil ||
			slices.ContainsFunc(manifest.List(each.value), func(operation any) bool { return strings.HasPrefix(manifest.Text(operation, "path"), "/subjects") })
	})
}

// stems lists a name, and all that it may have been before prefixes and suffixes.
func (l *linker) stems(name string) []string {
	stems := []string{name[:min(len(name), longestName)]}
	add := func(stem string, found bool) {
		if found && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	for i := 0; i < len(stems); i++ {
		for _, prefix := range l.prefixes {
			add(strings.CutPrefix(stems[i], prefix))
		}
		for _, suffix := range l.suffixes {
			add(strings.CutSuffix(stems[i], suffix))
		}
	}
	return stems
}

func (l *linker) define(owner *piece, name, namespace string) {
	for _, stem := range l.stems(name) {
		for _, at := range []place{{stem, namespace}, {stem, manifest.AnyNamespace}} {
			if l.defined[at] == nil {
				l.defined[at] = &group{}
			}
			l.defined[at].pieces = append(l.defined[at].pieces, owner)
		}
	}
}

// mention makes a piece need whatever a string in value may name.
func (l *linker) mention(owner *piece, value any, namespaces []string) {
	switch value := value.(type) {
	case map[string]any:
		for _, field := range value {
			l.mention(owner, field, namespaces)
		}
	case []any:
		for _, item := range value {
			l.mention(owner, item, namespaces)
		}
	case int64:
		l.mention(owner, strconv.FormatInt(value, 10), namespaces)
	case string:
		for _, stem := range l.stems(value) {
			if l.defined[place{stem, manifest.AnyNamespace}] == nil {
				continue
			}
			for _, namespace := range append(slices.Clip(namespaces), noNamespace) {
				if found := l.defined[place{stem, namespace}]; found != nil {
					owner.needs = append(owner.needs, found)
				}
			}
		}
	}
}

// mentionInSpec counts the names that a layer's patches bring in, and those of the objects that it must find.
func (l *linker) mentionInSpec(owner *piece, k *Kustomization, namespaces []string) {
	for _, each := range k.patches {
		l.mention(owner, each.value, namespaces)
	}
	for _, replicas := range k.spec.Replicas {
		l.mention(owner, replicas.Name, namespaces)
	}
}
