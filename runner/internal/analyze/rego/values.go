package rego

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ruleChartValue = "dangling-chart-value"

// judgeChartValues puts the values of the charts that are not at hand to the one rule that reads them.
// They are no objects of the set, so they are judged apart, where no other object can see them.
func judgeChartValues(ctx context.Context, rules *engine.Engine, sets []*manifest.Set) ([]manifest.Finding, error) {
	var apart []*manifest.Set
	for _, set := range sets {
		var given []*manifest.Object
		for _, part := range set.Suppliers {
			if part.Given == nil || set.RepeatsOf != "" {
				continue
			}
			values := part.Given.Copy()
			values.Decoded = values.Value
			// Otherwise it keeps the namespace that is guessed for the release, as its neighbours do.
			if part.Namespace != manifest.AnyNamespace {
				values.Namespace = part.Namespace
			}
			given = append(given, values)
		}
		if len(given) > 0 {
			other := *set
			other.Objects, other.Context = given, slices.Concat(set.Context, set.Objects)
			apart = append(apart, &other)
		}
	}
	if len(apart) == 0 {
		return nil, nil
	}
	findings, err := rules.Judge(ctx, apart, func() {})
	return slices.DeleteFunc(findings, func(finding manifest.Finding) bool { return finding.Rule != ruleChartValue }), err
}
