// Package check runs the pipeline: load, schema, rules and suppression.
package check

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/baseline"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/native"
	"github.com/crosscheck/crosscheck/runner/internal/progress"
	"github.com/crosscheck/crosscheck/runner/internal/rules"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// Options are the flags and config of a run, merged.
type Options struct {
	Load load.Options

	// CRDs and Known are the paths of further schemas, and of objects that exist but are not judged.
	CRDs, Known []string
	CRDStore    string

	Catalog  *catalog.Catalog
	Settings catalog.Settings

	// PerDocument gives conftest-style policies one object at a time.
	PerDocument bool

	// TopologyRules are CUE files of further relations.
	TopologyRules []string

	// LoadOnly runs no rule, so that the findings are those of loading and schemas alone.
	LoadOnly bool

	Ignores suppress.Ignores

	// Baseline, Changes and Progress may be nil.
	Changes  *Changes
	Baseline *baseline.Baseline
	Progress *progress.Meter
}

// Result is the outcome of a run. Its findings are located, complete and in order.
type Result struct {
	Inputs

	Suppressed, Baselined int

	// Notes tell of things that make the run less useful than the user may think.
	Notes []string
}

// Run checks the paths. An error means that the run could not be done.
func Run(ctx context.Context, options Options) (*Result, error) {
	engine, err := rules.New(options.Catalog, rules.Options{Settings: options.Settings, PerDocument: options.PerDocument})
	if err != nil {
		return nil, err
	}
	natives, err := native.Prepare(options.Catalog, options.Settings.Workloads)
	if err != nil {
		return nil, err
	}
	inputs, err := Load(ctx, options)
	if err != nil {
		return nil, err
	}
	result := &Result{Inputs: *inputs}
	if options.LoadOnly {
		result.Findings = result.settle(inputs.Findings, options)
		return result, nil
	}
	total := 0
	for _, set := range inputs.Sets {
		total += len(set.Objects)
	}
	options.Progress.Stage("Checking objects", total)
	judged, err := engine.Judge(ctx, inputs.Sets, options.Progress.Step)
	if err != nil {
		return nil, err
	}
	doubtTheCut(judged, inputs.Sets, options)
	unmet, err := unmetRequirements(ctx, inputs.Sets, options)
	if err != nil {
		return nil, err
	}

	options.Progress.Stage("Locating findings", 0)
	findings := slices.Concat(inputs.Findings, unexplained(judged, inputs.Findings), natives.Judge(inputs.Sets), unmet)
	result.Findings = result.settle(findings, options)
	for _, file := range engine.PoliciesExpectingDocuments() {
		result.Notes = append(result.Notes, file+" reads a field of `input`, but gets a list of documents; pass --policy-input document if it judges one at a time")
	}
	return result, nil
}

// settle turns the stages' findings into those that the user sees.
func (r *Result) settle(findings []manifest.Finding, options Options) []manifest.Finding {
	filter := suppress.NewFilter(options.Catalog, options.Settings.Workloads, options.Ignores)
	var kept, suppressed []manifest.Finding
	sift := func(findings []manifest.Finding) {
		for _, finding := range complete(findings, options.Catalog, r.Sets) {
			if filter.Suppresses(&finding) {
				suppressed = append(suppressed, finding)
			} else {
				kept = append(kept, finding)
			}
		}
	}
	sift(findings)
	if options.Catalog.Rule(suppress.RuleUnused).Enabled {
		sift(filter.Unused(r.Objects))
	}
	r.Suppressed = len(merge(suppressed))
	kept = merge(kept)
	if options.Baseline != nil {
		fresh := options.Baseline.Fresh(kept)
		r.Baselined, kept = len(kept)-len(fresh), fresh
	}
	if options.Changes != nil {
		kept = options.Changes.keep(kept)
	}
	return kept
}
