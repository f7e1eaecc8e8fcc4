package cuerules

import (
	"cmp"

	"cuelang.org/go/cue"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/suggest"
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

// builtIn returns the kind of Kubernetes' own that t names, in its preferred version.
func (t resourceType) builtIn() (schema.GroupVersionKind, bool) {
	for _, known := range builtin.All() {
		if known.Group == t.Group && kube.NamesKind(t.Word, known.Kind) {
			return known.WithVersion(known.Versions[0].Name), true
		}
	}
	return schema.GroupVersionKind{}, false
}

// misspelt gives the built-in kind that t narrowly fails to name.
func (t resourceType) misspelt() string {
	if _, ok := t.builtIn(); ok || t.AnyGroup {
		return ""
	}
	var kinds []string
	for _, known := range builtin.All() {
		if known.Group == t.Group {
			kinds = append(kinds, known.Kind)
		}
	}
	return suggest.Within(t.Word, kinds, 2)
}
