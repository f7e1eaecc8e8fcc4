// Package relations works out what refers to what, by the built-in relations and those of the user's rule files.
package relations

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
	"github.com/crosscheck/crosscheck/runner/internal/topology/cuerules"
)

// Graph joins the built-in relations of sets and those of the rule files. from may be nil.
// The result has a note for each entry that could not be evaluated for any object, and a finding for each file that ran past a limit.
func Graph(ctx context.Context, sets []*manifest.Set, setup analyze.Setup, from *topology.Query) (graph *topology.Graph, result analyze.Result, err error) {
	files, err := cuerules.Load(ctx, setup.Tree, setup.Sandbox, setup.TopologyRules)
	if err != nil {
		return nil, result, err
	}
	parts, err := topology.BuiltIn(ctx, setup.Settings, sets)
	if err != nil {
		return nil, result, err
	}
	undecided := map[manifest.Location]string{}
	for i, part := range parts {
		found, err := cuerules.Evaluate(ctx, files, cuerules.Input{
			Set:      part.Set,
			BuiltIn:  func() ([]topology.Reference, error) { return part.References, nil },
			Declared: declaredIn(setup.Settings),
			From:     from,
		})
		if err != nil {
			return nil, result, err
		}
		parts[i].References = slices.Concat(part.References, found.References)
		for place, lack := range found.Undecided {
			if _, tried := undecided[place]; !tried || lack == "" {
				undecided[place] = lack
			}
		}
	}
	result.Notes, result.Findings = notesOn(undecided), cuerules.Stopped(files)
	return topology.New(parts), result, nil
}

// notesOn takes, for the place of each entry, the field that it lacked, or "" if some object had all that it reads.
func notesOn(undecided map[manifest.Location]string) (notes []string) {
	byPlace := func(a, b manifest.Location) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	}
	for _, place := range slices.SortedFunc(maps.Keys(undecided), byPlace) {
		if lack := undecided[place]; lack != "" {
			notes = append(notes, fmt.Sprintf("%s: the entry finds nothing, since no object has the fields that it reads (%s)", place, lack))
		}
	}
	return notes
}

// Analyzer reports the `required` entries of the rule files that find nothing.
var Analyzer = &analyze.Analyzer{
	Rules:    func(rule *catalog.Rule) bool { return rule.ID == cuerules.RequiredRule },
	Requires: []*analyze.Analyzer{schema.Analyzer},
	Prepare: func(setup analyze.Setup, _ []*catalog.Rule) (analyze.Run, error) {
		files, err := cuerules.Load(context.Background(), setup.Tree, setup.Sandbox, setup.TopologyRules)
		return func(ctx context.Context, sets []*manifest.Set) (analyze.Result, error) {
			findings, err := unmetRequirements(ctx, files, sets, setup)
			return analyze.Result{Findings: append(findings, cuerules.Stopped(files)...)}, err
		}, err
	},
}

func unmetRequirements(ctx context.Context, files []*cuerules.File, sets []*manifest.Set, setup analyze.Setup) ([]manifest.Finding, error) {
	var findings []manifest.Finding
	for _, set := range sets {
		found, err := cuerules.Evaluate(ctx, files, cuerules.Input{
			Set:      set,
			Declared: declaredIn(setup.Settings),
			BuiltIn: func() ([]topology.Reference, error) {
				parts, err := topology.BuiltIn(ctx, setup.Settings, []*manifest.Set{set})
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
