package analyze_test

import (
	"context"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func TestPlan(t *testing.T) {
	rules, err := catalog.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	object, made := &manifest.Object{}, &manifest.Set{Name: "made"}
	var ran []string
	reporting := func(rule string, result analyze.Result, requires ...*analyze.Analyzer) *analyze.Analyzer {
		return &analyze.Analyzer{
			Rules: func(each *catalog.Rule) bool { return each.ID == rule }, Requires: requires,
			Prepare: func(analyze.Setup, []*catalog.Rule) (analyze.Run, error) {
				return func(_ context.Context, sets []*manifest.Set) (analyze.Result, error) {
					ran = append(ran, rule+" on "+sets[0].Name)
					return result, nil
				}, nil
			},
		}
	}
	// sorted-keys and missing-crd are off by default.
	first := reporting("missing-crd", analyze.Result{Sets: []*manifest.Set{made}, Findings: []manifest.Finding{{Object: object, Explains: []manifest.Path{{"a"}}}}})
	second := reporting("latest-tag", analyze.Result{Findings: []manifest.Finding{{Object: object, Path: manifest.Path{"a", 0}}, {Object: object, Path: manifest.Path{"b"}}}}, first)
	run, err := analyze.Plan(analyze.Setup{Catalog: rules}, second, reporting("sorted-keys", analyze.Result{}), first)
	if err != nil {
		t.Fatal(err)
	}
	result, err := run(t.Context(), []*manifest.Set{{Name: "given"}})
	if want := []string{"missing-crd on given", "latest-tag on made"}; !slices.Equal(ran, want) || err != nil {
		t.Errorf("ran %q: %v", ran, err)
	}
	if len(result.Findings) != 2 || result.Findings[1].Path.String() != "b" {
		t.Errorf("got %+v, want all but the finding that the first explains", result.Findings)
	}
}
