// Package diff shows what a change does to the objects that each set applies.
package diff

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/kube/update"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/review"
	"github.com/crosscheck/crosscheck/runner/internal/secret"
)

// Verb says what happens to an object.
type Verb string

// The verbs, in the order of a report.
const (
	Added   Verb = "added"
	Changed Verb = "changed"
	Removed Verb = "removed"
)

// Change is that of one object.
type Change struct {
	Verb Verb
	manifest.Ref
	// Lines are a unified diff of its YAML, and are inert.
	Lines []string
}

// Set is the changes of one set.
type Set struct {
	Name    string
	Changes []Change
}

// Diff is a whole change.
type Diff struct {
	// Base names what it is compared with.
	Base string
	Sets []Set
	// Notes tell of what could not be compared.
	Notes []string
}

// Of compares two runs. What is not deployed is left out, and so is what one side lacks only because it cannot be rendered there.
func Of(ctx context.Context, before, after review.Side) (*Diff, error) {
	pairing := review.Pair(deployed(before.Sets), deployed(after.Sets))
	c := comparison{chance: review.Chance{}, blindBefore: review.BlindSpots(before, after), blindAfter: review.BlindSpots(after, before)}
	diff := &Diff{}
	for _, cluster := range slices.Concat(pairing.After, slices.DeleteFunc(slices.Clone(pairing.Before), func(old *review.Cluster) bool { return old.Other != nil })) {
		set, old := Set{Name: cluster.Name()}, cluster
		if slices.Contains(pairing.After, cluster) {
			old = cluster.Other
			for _, object := range manifest.ObjectsOf(cluster.Sets) {
				if was := pairing.OldIn(cluster, object); was != nil || !c.isHidden(c.blindBefore, object, cluster) {
					set.Changes = c.add(ctx, set.Changes, was, object)
				}
			}
		}
		for _, object := range pairing.Removed(old) {
			if !c.isHidden(c.blindAfter, object, old) {
				set.Changes = c.add(ctx, set.Changes, object, nil)
			}
		}
		slices.SortStableFunc(set.Changes, func(a, b Change) int {
			return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
		})
		if len(set.Changes) > 0 {
			diff.Sets = append(diff.Sets, set)
		}
	}
	diff.Notes = c.notes(after.Gaps)
	return diff, c.failure
}

func deployed(sets []*manifest.Set) (kept []*manifest.Set) {
	for _, set := range sets {
		set = new(*set)
		set.Objects = slices.DeleteFunc(slices.Clone(set.Objects), func(object *manifest.Object) bool { return object.Delivery.IsUndeployed() })
		if len(set.Objects) > 0 {
			kept = append(kept, set)
		}
	}
	return kept
}

type comparison struct {
	chance                  review.Chance
	blindBefore, blindAfter review.Blind
	// hidden counts the objects that are left out for lack of their other side.
	hidden  int
	failure error
}

func (c *comparison) isHidden(blind review.Blind, object *manifest.Object, cluster *review.Cluster) bool {
	if !blind.Hides(object, cluster) {
		return false
	}
	c.hidden++
	return true
}

func (c *comparison) notes(gaps []manifest.Gap) (notes []string) {
	for _, finding := range c.blindBefore {
		notes = append(notes, fmt.Sprintf("%s: not rendered in the base: %s", finding.Location, finding.Message))
	}
	for _, finding := range c.blindAfter {
		notes = append(notes, fmt.Sprintf("%s: not rendered now: %s", finding.Location, finding.Message))
	}
	if c.hidden > 0 {
		notes = append(notes, fmt.Sprintf("objects that are not compared, since one side cannot be rendered: %d", c.hidden))
	}
	if len(gaps) > 0 {
		notes = append(notes, fmt.Sprintf("charts and other parts that are not seen offline, and so not compared: %d; `runner test --verbose` lists them", len(gaps)))
	}
	return notes
}

// add appends the change from old to object, if there is one. Either may be nil.
func (c *comparison) add(ctx context.Context, changes []Change, old, object *manifest.Object) []Change {
	change := Change{Verb: Changed, Ref: cmp.Or(object, old).Ref}
	var before, after any
	switch {
	case old == nil:
		change.Verb, after = Added, secret.Masked(render.AsApplied(object))
	case object == nil:
		change.Verb, before = Removed, secret.Masked(render.AsApplied(old))
	case reflect.DeepEqual(old.Value, object.Value):
		return changes
	default:
		random, _ := c.chance.Random(ctx, old, object)
		before, after = masked(render.AsApplied(old), render.AsApplied(object), random)
	}
	if change.Lines = Lines(c.yaml(before), c.yaml(after)); len(change.Lines) == 0 {
		return changes
	}
	if change.Verb != Changed {
		change.Lines = change.Lines[1:] // Its one hunk needs no heading.
	}
	return append(changes, change)
}

func (c *comparison) yaml(value any) string {
	if value == nil {
		return ""
	}
	text, err := render.YAML(value)
	c.failure = cmp.Or(c.failure, err)
	return text
}

// masked returns both values without what is secret or random. A secret value that differs says so.
func masked(before, after any, random []manifest.Path) (maskedBefore, maskedAfter any) {
	for _, path := range random {
		if path.Lookup(before) != nil && path.Lookup(after) != nil {
			before, after = path.With(before, "(random)"), path.With(after, "(random)")
		}
	}
	maskedBefore, maskedAfter = secret.Masked(before), secret.Masked(after)
	for _, path := range update.Differences(before, after, nil) {
		for depth := range len(path) + 1 {
			if at := path[:depth]; at.Lookup(maskedAfter) == secret.Hidden && at.Lookup(maskedBefore) == secret.Hidden {
				maskedAfter = at.With(maskedAfter, "(hidden, and changed)")
			}
		}
	}
	return maskedBefore, maskedAfter
}

// Lines returns the hunks of a unified diff of two texts, with each line made inert.
func Lines(before, after string) (lines []string) {
	const headings = 2
	for line := range strings.Lines(udiff.Unified("", "", before, after)) {
		lines = append(lines, inert.Text(strings.TrimSuffix(line, "\n")))
	}
	return lines[min(headings, len(lines)):]
}
