package load

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/sets"
)

// namedSets loads the config's sets that the run's paths touch. taken picks the real paths that are in any of them.
func (l *loader) namedSets(ctx context.Context) (named []*manifest.Set, taken func(string) bool, err error) {
	var asked, all []string
	for _, path := range l.Paths {
		asked = append(asked, find.Real(path))
	}
	isAsked := func(path string) bool {
		return slices.ContainsFunc(asked, func(other string) bool { return find.Within(path, other) || find.Within(other, path) })
	}
	for _, spec := range l.Sets {
		paths, err := expand(spec)
		if err != nil {
			return nil, nil, err
		}
		all = append(all, paths...)
		if !slices.ContainsFunc(paths, isAsked) {
			continue
		}
		found, err := l.survey(ctx, paths, cmp.Or(spec.Namespace, l.Namespace), func(string) bool { return false })
		if err != nil {
			return nil, nil, err
		}
		named = append(named, found.asOneSet(cmp.Or(spec.Name, find.Name(paths[0])), isAsked)...)
	}
	return named, func(path string) bool {
		return slices.ContainsFunc(all, func(folder string) bool { return find.Within(path, folder) })
	}, nil
}

// expand returns the real paths that a set's paths and patterns stand for.
func expand(spec sets.Spec) ([]string, error) {
	var paths []string
	for _, pattern := range spec.Paths {
		matches, err := doublestar.FilepathGlob(pattern)
		if err != nil {
			return nil, fmt.Errorf("set %q: %s: %w", spec.Name, pattern, err)
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("set %q: nothing is found at %s", spec.Name, pattern)
		}
		for _, match := range matches {
			paths = append(paths, find.Real(match))
		}
	}
	return paths, nil
}

// asOneSet joins all that was found. What lies outside the run's paths is only looked up.
func (s *survey) asOneSet(name string, isAsked func(string) bool) []*manifest.Set {
	var whole render.Output
	var loose []*manifest.Object
	judged := map[*manifest.Object]bool{}
	note := func(path string, output render.Output) {
		whole.Incomplete = whole.Incomplete || output.Incomplete
		asked := isAsked(path)
		for _, object := range output.Objects() {
			judged[object] = asked
		}
	}
	for _, file := range s.files {
		note(file.Real, file.output)
		loose = append(loose, file.output.Objects()...)
	}
	whole.Parts = [][]*manifest.Object{loose}
	for _, u := range s.units {
		note(u.path, u.output)
		whole.Parts = append(whole.Parts, u.output.Parts...)
	}
	layers := sets.Join(&manifest.Set{Name: name, Reason: "named in the config", Complete: !whole.Incomplete}, whole.Parts)
	for _, set := range layers {
		sets.Narrow(set, func(object *manifest.Object) bool { return judged[object] })
	}
	return layers
}
