package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/review"
)

// Base is the state that a change starts from.
type Base struct {
	// Name is for people.
	Name string
	// Options run on its files. Those of their paths that it does not have yet are left out.
	Options
	// Whole keeps the findings that it has too.
	Whole bool
}

// Comparison is what a run knows of its base.
type Comparison struct {
	Name string
	// Result is the base's own.
	*Result
	// Old counts the findings that are not reported because the base has them too.
	Old int

	pairing *review.Pairing
	pasts   map[*manifest.Object]*manifest.Past
}

// run checks the base. One that cannot be checked has nothing but a note that says so.
func (b *Base) run(ctx context.Context) *Result {
	result, err := Run(ctx, b.existing())
	if err != nil {
		return &Result{Notes: []string{fmt.Sprintf("the base cannot be loaded, so everything counts as new: %v", err)}}
	}
	result.Notes = nil
	return result
}

// start runs the base, if there is one, beside the caller's own work. compare waits for it.
func (b *Base) start(ctx context.Context) (compare func(after []*manifest.Set) *Comparison) {
	if b == nil {
		return func([]*manifest.Set) *Comparison { return nil }
	}
	done := make(chan *Result, 1)
	go func() { done <- b.run(ctx) }()
	return func(after []*manifest.Set) *Comparison {
		before := <-done
		pairing := review.Pair(before.side.Sets, after)
		return &Comparison{
			Name: b.Name, Result: before,
			pairing: pairing, pasts: pairing.Pasts(before.side.Findings),
		}
	}
}

func (b *Base) existing() Options {
	options, tree := b.Options, b.Tree
	present := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			matches, _ := tree.Glob(path)
			return len(matches) == 0 && !tree.Exists(path)
		})
	}
	options.Load.Paths, options.CRDPaths, options.Known = present(options.Load.Paths), present(options.CRDPaths), present(options.Known)
	options.Load.Sets, options.Load.Charts = nil, nil
	for _, set := range b.Load.Sets {
		if set.Paths = present(set.Paths); len(set.Paths) > 0 {
			options.Load.Sets = append(options.Load.Sets, set)
		}
	}
	options.Load.Charts = slices.DeleteFunc(slices.Clone(b.Load.Charts), func(chart load.Chart) bool {
		return !tree.Exists(chart.Path) || len(present(chart.Values)) < len(chart.Values)
	})
	return options
}

// markOld marks the findings that the base has too. The notes say where the comparison falls short, since one side could not be rendered.
func (c *Comparison) markOld(after review.Side) (notes []string) {
	if c == nil {
		return nil
	}
	c.pairing.MarkOld(c.side.Findings, after.Findings)
	notes = c.Notes
	if blind := review.BlindSpots(c.side, after); len(blind) > 0 {
		notes = append(notes, fmt.Sprintf("not all of the base can be rendered, so some objects may count as new; see %s there", blind[0].Location))
	}
	for _, finding := range after.Findings {
		if finding.InBase && finding.StopsLoading() && finding.Severity == manifest.Error {
			notes = append(notes, fmt.Sprintf("%s fails with %s as it does in the base, so a change to it may be unchecked", finding.Location.File, finding.Rule))
		}
	}
	return slices.Compact(notes)
}
