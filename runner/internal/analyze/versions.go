package analyze

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Plan returns the analyzers as one Run, which takes each after those that it requires.
// Sets that have their own version of Kubernetes are judged apart, by analyzers that are prepared for it.
func Plan(setup Setup, analyzers ...*Analyzer) (Run, error) {
	usual, err := planOne(setup, analyzers)
	return func(ctx context.Context, sets []*manifest.Set) (Result, error) {
		positions := map[int][]int{}
		for i, set := range sets {
			minor := cmp.Or(set.KubernetesMinor, setup.Settings.KubernetesMinor)
			positions[minor] = append(positions[minor], i)
		}
		if len(positions[setup.Settings.KubernetesMinor]) == len(sets) {
			return usual(ctx, sets)
		}
		all := Result{Sets: slices.Clone(sets), Replaced: map[*manifest.Object]*manifest.Object{}, Unvalidated: map[string]int{}}
		for _, minor := range slices.Sorted(maps.Keys(positions)) {
			if err := all.addVersion(ctx, forVersion(setup, minor, sets), analyzers, positions[minor]); err != nil {
				return Result{}, err
			}
		}
		return all, nil
	}, err
}

// forVersion returns the setup for some of the sets. The CRDs of all of them still serve each.
func forVersion(setup Setup, minor int, sets []*manifest.Set) Setup {
	given := setup.CRDs
	setup.Settings.KubernetesMinor = minor
	setup.CRDs = func(own []*manifest.Set) ([]*manifest.Object, error) {
		crds, err := given(own)
		return append(slices.DeleteFunc(manifest.ObjectsOf(sets), func(object *manifest.Object) bool { return !custom.IsCRD(object) }), crds...), err
	}
	return setup
}

// addVersion judges the result's sets at these positions.
func (r *Result) addVersion(ctx context.Context, setup Setup, analyzers []*Analyzer, positions []int) error {
	run, err := planOne(setup, analyzers)
	if err != nil {
		return err
	}
	sets := make([]*manifest.Set, len(positions))
	for i, position := range positions {
		sets[i] = r.Sets[position]
	}
	part, err := run(ctx, sets)
	for i, set := range part.Sets {
		r.Sets[positions[i]] = set
	}
	for kind, count := range part.Unvalidated {
		r.Unvalidated[kind] += count
	}
	maps.Copy(r.Replaced, part.Replaced)
	r.Findings, r.Gaps, r.Notes = append(r.Findings, part.Findings...), append(r.Gaps, part.Gaps...), slices.Compact(append(r.Notes, part.Notes...))
	return err
}
