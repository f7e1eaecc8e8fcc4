package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
	"github.com/crosscheck/crosscheck/runner/internal/topology/cuerules"
)

// Graph joins the built-in relations of sets and those of the rule files. from may be nil.
// The notes tell of entries that could not be worked out for any object.
func Graph(ctx context.Context, sets []*manifest.Set, options Options, from *topology.Query) (graph *topology.Graph, notes []string, err error) {
	files, err := cuerules.Load(options.TopologyRules)
	if err != nil {
		return nil, nil, err
	}
	parts, err := topology.BuiltIn(ctx, options.Settings, sets)
	if err != nil {
		return nil, nil, err
	}
	undecided := map[manifest.Location]string{}
	for i, part := range parts {
		found, err := cuerules.Evaluate(files, cuerules.Input{
			Set:      part.Set,
			BuiltIn:  func() ([]topology.Reference, error) { return part.References, nil },
			Declared: declaredIn(options.Settings),
			From:     from,
		})
		if err != nil {
			return nil, nil, err
		}
		parts[i].References = slices.Concat(part.References, found.References)
		for place, lack := range found.Undecided {
			if _, tried := undecided[place]; !tried || lack == "" {
				undecided[place] = lack
			}
		}
	}

	byPlace := func(a, b manifest.Location) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	}
	for _, place := range slices.SortedFunc(maps.Keys(undecided), byPlace) {
		if lack := undecided[place]; lack != "" {
			notes = append(notes, fmt.Sprintf("%s:%d:%d: the entry finds nothing, since no object has the fields that it reads (%s)", place.File, place.Line, place.Column, lack))
		}
	}
	return topology.New(parts), notes, nil
}

// unmetRequirements reports the `required` entries of the rule files that find nothing.
func unmetRequirements(ctx context.Context, sets []*manifest.Set, options Options) ([]manifest.Finding, error) {
	files, err := cuerules.Load(options.TopologyRules)
	if err != nil || !options.Catalog.Rule(cuerules.RequiredRule).Enabled {
		return nil, err
	}
	var findings []manifest.Finding
	for _, set := range sets {
		found, err := cuerules.Evaluate(files, cuerules.Input{
			Set:      set,
			Declared: declaredIn(options.Settings),
			BuiltIn: func() ([]topology.Reference, error) {
				parts, err := topology.BuiltIn(ctx, options.Settings, []*manifest.Set{set})
				if err != nil {
					return nil, err
				}
				return parts[0].References, nil
			},
		})
		if err != nil {
			return nil, err
		}
		findings = append(findings, found.Findings...)
	}
	return findings, nil
}

// declaredIn reports whether the config lists an object as living outside git.
func declaredIn(settings catalog.Settings) func(manifest.Ref) bool {
	fits := func(glob, text string) bool { return glob == "" || doublestar.MatchUnvalidated(glob, text) }
	return func(ref manifest.Ref) bool {
		return slices.ContainsFunc(settings.External, func(entry catalog.External) bool {
			return path.Base(entry.Kind) == ref.Kind && fits(entry.Namespace, ref.Namespace) && fits(entry.Name, ref.Name)
		})
	}
}
