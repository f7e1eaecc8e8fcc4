package cuerules

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"github.com/agnivade/levenshtein"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// resourceType is a type as a rule file spells it.
type resourceType struct {
	// APIVersion is empty in the group and resource spelling.
	APIVersion string
	Group      string
	AnyGroup   bool

	// Word is a kind or its plural, in any case.
	Word string
}

// builtinTypes gives what each builtin selector finds, whatever type its entry names.
var builtinTypes = map[string]*resourceType{
	"service": {APIVersion: "v1", Word: "Service"},
	"ingress": {APIVersion: "networking.k8s.io/v1", Group: "networking.k8s.io", Word: "Ingress"},
}

// readType returns nil when the type depends on a field of context.data that is not there.
func (f *program) readType(item cue.Value) (*resourceType, error) {
	if item.Kind() != cue.StructKind && item.Kind() != cue.BottomKind {
		return nil, f.errorAt(item.Pos(), "expected a struct with `apiVersion` and `kind`, not %s", item.Kind())
	}
	var apiVersion, kind, group, resource string
	pending := isPending(item)
	for i, into := range []*string{&apiVersion, &kind, &group, &resource} {
		if err := f.decode(item, typeKeys[i], "a string", into); err != nil {
			return nil, err
		}
		if value := lookup(item, typeKeys[i]); value.Exists() && isPending(value) {
			pending = true
		}
	}
	if pending && f.usesContext {
		return nil, nil
	}

	found := &resourceType{APIVersion: apiVersion, Group: group, Word: cmp.Or(kind, resource)}
	if apiVersion != "" {
		found.Group = manifest.Ref{APIVersion: apiVersion}.Group()
	}
	found.AnyGroup = apiVersion == "" && !lookup(item, "group").Exists()
	if found.Word == "" {
		return nil, f.errorAt(item.Pos(), "no type is named: give `apiVersion` and `kind`, or `group` and `resource`")
	}
	if meant := found.misspelt(); meant != "" {
		return nil, f.errorAt(item.Pos(), "group %q has no kind %q; did you mean %q?", found.Group, found.Word, meant)
	}
	return found, nil
}

// builtInKinds lists Kubernetes' own kinds by group, preferred version first.
var builtInKinds = sync.OnceValue(func() map[string][]schema.GroupVersionKind {
	kinds := map[string][]schema.GroupVersionKind{}
	for _, served := range scheme.Scheme.PrioritizedVersionsAllGroups() {
		for kind := range scheme.Scheme.KnownTypes(served) {
			kinds[served.Group] = append(kinds[served.Group], served.WithKind(kind))
		}
	}
	for _, list := range kinds {
		slices.SortFunc(list, func(a, b schema.GroupVersionKind) int {
			return cmp.Or(version.CompareKubeAwareVersionStrings(b.Version, a.Version), cmp.Compare(a.Kind, b.Kind))
		})
	}
	return kinds
})

func (t resourceType) builtIn() (schema.GroupVersionKind, bool) {
	for _, known := range builtInKinds()[t.Group] {
		if topology.NamesKind(t.Word, known.Kind) {
			return known, true
		}
	}
	return schema.GroupVersionKind{}, false
}

// misspelt gives the built-in kind that t narrowly fails to name.
func (t resourceType) misspelt() string {
	const slip = 2
	if _, ok := t.builtIn(); ok || t.AnyGroup {
		return ""
	}
	for _, known := range builtInKinds()[t.Group] {
		if levenshtein.ComputeDistance(strings.ToLower(t.Word), strings.ToLower(known.Kind)) <= slip {
			return known.Kind
		}
	}
	return ""
}
