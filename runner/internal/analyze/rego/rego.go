// Package rego is the analyzer that runs the rules which are written in Rego.
package rego

import (
	"context"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Analyzer runs the built-in rules, the user's, and conftest-style policies.
var Analyzer = &analyze.Analyzer{
	Rules:    func(rule *catalog.Rule) bool { return rule.Style != catalog.Native },
	Requires: []*analyze.Analyzer{schema.Analyzer},
	Prepare:  prepare,
}

func prepare(setup analyze.Setup, _ []*catalog.Rule) (analyze.Run, error) {
	rules, err := engine.New(setup.Catalog, engine.Options{Settings: setup.Settings, PerDocument: setup.PerDocument})
	return func(ctx context.Context, sets []*manifest.Set) (result analyze.Result, err error) {
		total := 0
		for _, set := range sets {
			total += len(set.Objects)
		}
		setup.Progress.Stage("Checking objects", total)
		sets = layout.WithNeighbours(sets, setup.Settings.Workloads)
		if result.Findings, err = rules.Judge(ctx, sets, setup.Progress.Step); err != nil {
			return result, err
		}
		inValues, err := judgeChartValues(ctx, rules, sets)
		result.Findings = append(result.Findings, inValues...)
		for _, file := range rules.PoliciesExpectingDocuments() {
			result.Notes = append(result.Notes, file+" reads a field of `input`, but gets a list of documents; pass --policy-input document if it judges one at a time")
		}
		return result, err
	}, err
}
