package explain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// ErrUnknownKind says that a query starts with no kind that is built in or has a CRD.
var ErrUnknownKind = errors.New("no such kind")

// A candidate is one version of a kind.
type candidate struct {
	schema.GroupVersionKind
	names []string
	shape func() (*shape.Node, error)
}

func (c candidate) isCalled(name string) bool {
	if kube.IsBuiltIn(c.GroupKind()) && kube.ShortNames[strings.ToLower(name)] == c.Kind {
		return true
	}
	return name != "" && slices.ContainsFunc(c.names, func(other string) bool { return strings.EqualFold(other, name) })
}

// candidates lists the built-in versions that are served, then the CRDs', then the built-in ones that are not.
func candidates(crds []*manifest.Object, minor int) []candidate {
	var served, defined, others []candidate
	for _, kind := range builtin.All() {
		home, preferred := kind.Preferred(minor)
		for _, version := range kind.Versions {
			plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(version.Name))
			next := candidate{kind.WithVersion(version.Name), []string{kind.Kind, plural.Resource}, func() (*shape.Node, error) {
				if node := kind.Shape(version.Name); node != nil {
					return node, nil
				}
				return nil, errors.New("its types are no longer published")
			}}
			if home == kind && version == preferred {
				served = append(served, next)
			} else {
				others = append(others, next)
			}
		}
	}
	for _, crd := range crds {
		if !custom.IsCRD(crd) {
			continue
		}
		definition := custom.NewDefinition(crd)
		for _, version := range definition.Served() {
			defined = append(defined, candidate{definition.Kind.WithVersion(version), definition.Names(), func() (*shape.Node, error) {
				compiled, err := definition.Schema(version)
				if err != nil {
					return nil, fmt.Errorf("its CRD cannot be used: %w", err)
				}
				return compiled.Shape, nil
			}})
		}
	}
	return slices.Concat(served, defined, others)
}

// findKind returns the first candidate of that name in qualifier, which is a group, an apiVersion or "".
func findKind(all []candidate, qualifier, name string) (candidate, error) {
	var kinds, places []string
	for _, next := range all {
		kinds = append(kinds, next.Kind)
		if !next.isCalled(name) {
			continue
		}
		if qualifier == "" || qualifier == next.Group || qualifier == next.GroupVersion().String() {
			return next, nil
		}
		places = append(places, next.GroupVersion().String())
	}
	if len(places) > 0 {
		return candidate{}, fmt.Errorf("%w as %q in %s; it is in %s", ErrUnknownKind, name, qualifier, hint.List(places))
	}
	if meant := hint.Closest(name, kinds, hint.Loose); meant != "" {
		return candidate{}, fmt.Errorf("%w as %q; did you mean `%s`?", ErrUnknownKind, name, meant)
	}
	return candidate{}, fmt.Errorf("%w as %q; for a custom kind, pass --crds or use `runner crds import`", ErrUnknownKind, name)
}
