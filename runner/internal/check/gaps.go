package check

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// settleGaps locates the gaps, puts them in order, and makes one of those that several sets share.
func settleGaps(gaps []manifest.Gap, judged analyze.Result, fetched *cache.Cache) []manifest.Gap {
	gaps = slices.Clone(gaps)
	places := make([]manifest.Finding, len(gaps))
	for i := range gaps {
		gap := &gaps[i]
		gap.Object = cmp.Or(judged.Replaced[gap.Object], gap.Object)
		if locate(&gap.Location, gap.Object, gap.Path); gap.Location.SetAt != nil {
			gap.Location = *gap.Location.SetAt
		}
		gap.Location = homeOf(gap.Location, gap.Object, fetched)
		places[i] = gap.Finding
	}
	holders := setsByObject(places, judged.Sets)
	slices.SortStableFunc(gaps, func(a, b manifest.Gap) int { return cmp.Or(compare(a.Finding, b.Finding), cmp.Compare(a.What, b.What)) })
	type key struct {
		what string
		at   manifest.Location
		ref  manifest.Ref
	}
	var merged []manifest.Gap
	positions := map[key]int{}
	for _, gap := range gaps {
		at := key{gap.What, gap.Location, refOf(&gap.Finding)}
		if _, found := positions[at]; !found {
			positions[at], merged = len(merged), append(merged, gap)
		}
		first := &merged[positions[at]]
		first.Sets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Sets, gap.Sets, holders[gap.Object]))))
		// That it cannot be seen is certain.
		first.Doubts = nil
	}
	return merged
}
