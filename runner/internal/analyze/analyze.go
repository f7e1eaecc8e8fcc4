// Package analyze gives every check one form, and runs a list of them.
package analyze

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/progress"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Analyzer is one way of judging sets.
type Analyzer struct {
	// Rules picks those that it reports under. It is not run when all of them are off, unless another requires it.
	Rules func(*catalog.Rule) bool
	// Requires lists those that run before it. It gets the sets as they leave them.
	Requires []*Analyzer
	// Prepare is given its enabled rules, and fails when they cannot be used. It is called before any input is read.
	Prepare func(setup Setup, rules []*catalog.Rule) (Run, error)
}

// Run judges sets, which it must not change. An error means that the run cannot be done.
type Run func(ctx context.Context, sets []*manifest.Set) (Result, error)

// Setup is the user's flags and config, as far as they bear on judging.
type Setup struct {
	Tree    *source.Tree
	Sandbox *sandbox.Pool
	// Cache holds what has been fetched. It may be nil.
	Cache    *cache.Cache
	Catalog  *catalog.Catalog
	Settings catalog.Settings
	// PerDocument gives conftest-style policies one object at a time.
	PerDocument bool
	// TopologyRules are CUE files of further relations.
	TopologyRules []string
	// CRDs returns those that apply, the first foremost, to the kinds that no set defines.
	CRDs func(sets []*manifest.Set) ([]*manifest.Object, error)
	// Past, if set, returns what a cluster has of an object before the change, or nil.
	Past func(*manifest.Object) *manifest.Past
	// Progress may be nil.
	Progress *progress.Meter
}

// Result is what analyzers found.
type Result struct {
	// Sets, if not nil, take the place of those that were judged, and Replaced gives the new form of each of their objects.
	Sets     []*manifest.Set
	Replaced map[*manifest.Object]*manifest.Object

	Findings []manifest.Finding
	// Revise, if not nil, is given each finding of the analyzers before this one.
	Revise func(*manifest.Finding)
	// Gaps are the policies that cannot be run.
	Gaps []manifest.Gap
	// Unvalidated counts the objects that had no schema, by "group/version Kind".
	Unvalidated map[string]int
	// Notes tell of things that make the run less useful than the user may think.
	Notes []string
}

// planOne plans for the setup's version of Kubernetes.
func planOne(setup Setup, analyzers []*Analyzer) (Run, error) {
	var runs []Run
	planned, enabled := map[*Analyzer]bool{}, setup.Catalog.Enabled()
	var plan func(analyzer *Analyzer, required bool) error
	plan = func(analyzer *Analyzer, required bool) error {
		rules := slices.DeleteFunc(slices.Clone(enabled), func(rule *catalog.Rule) bool { return !analyzer.Rules(rule) })
		if planned[analyzer] || len(rules) == 0 && !required {
			return nil
		}
		planned[analyzer] = true
		for _, earlier := range analyzer.Requires {
			if err := plan(earlier, true); err != nil {
				return err
			}
		}
		run, err := analyzer.Prepare(setup, rules)
		runs = append(runs, run)
		return err
	}
	for i, analyzer := range analyzers {
		// The first always runs, since it makes the sets that the caller goes on with.
		if err := plan(analyzer, i == 0); err != nil {
			return nil, err
		}
	}
	return func(ctx context.Context, sets []*manifest.Set) (Result, error) { return runAll(ctx, runs, sets) }, nil
}

func runAll(ctx context.Context, runs []Run, sets []*manifest.Set) (Result, error) {
	all := Result{Sets: sets}
	for _, run := range runs {
		result, err := run(ctx, all.Sets)
		if err != nil {
			return Result{}, err
		}
		if result.Sets != nil {
			all.Sets, all.Replaced, all.Unvalidated = result.Sets, result.Replaced, result.Unvalidated
		}
		for i := 0; result.Revise != nil && i < len(all.Findings); i++ {
			result.Revise(&all.Findings[i])
		}
		all.Gaps = append(all.Gaps, result.Gaps...)
		all.Findings = append(all.Findings, unexplained(result.Findings, all.Findings)...)
		all.Notes = append(all.Notes, result.Notes...)
	}
	return all, nil
}

// unexplained drops the findings that follow from a mistake which an earlier analyzer has reported.
func unexplained(findings, earlier []manifest.Finding) []manifest.Finding {
	type field struct {
		object *manifest.Object
		path   string
	}
	explained, faulty := map[field]bool{}, map[*manifest.Object]bool{}
	for _, finding := range earlier {
		for _, path := range finding.Explains {
			explained[field{finding.Object, path.String()}], faulty[finding.Object] = true, true
		}
	}
	return slices.DeleteFunc(findings, func(finding manifest.Finding) bool {
		for depth := 0; faulty[finding.Object] && depth <= len(finding.Path); depth++ {
			if explained[field{finding.Object, finding.Path[:depth].String()}] {
				return true
			}
		}
		return false
	})
}
