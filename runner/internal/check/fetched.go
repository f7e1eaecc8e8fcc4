package check

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// wanted lists what `runner fetch` would have to get.
func wanted(gaps []manifest.Gap, findings []manifest.Finding) (remotes []manifest.Remote) {
	for _, gap := range gaps {
		remotes = append(remotes, gap.Wants...)
	}
	for _, finding := range findings {
		remotes = append(remotes, finding.Wants...)
	}
	return remotes
}

// isAdviceOnFetched picks what is no fault, and lies in something that the user did not write.
// A broken reference counts however sure it is, and so does a rule of the user's own or one whose severity they chose.
func isAdviceOnFetched(finding *manifest.Finding, rule *catalog.Rule) bool {
	switch {
	case finding.Object == nil || finding.Object.Fetched == nil || rule.Own || rule.SeverityChosen && rule.Severity == manifest.Error:
		return false
	case rule.Category == "references":
		return finding.Reference == nil && rule.Severity == manifest.Warning
	}
	return rule.IsAdvice() || rule.Severity == manifest.Warning || finding.Severity == manifest.Warning
}

// moveHome puts a finding that lies in the cache at the release or entry that asks for it, which is what the user can change.
func moveHome(finding *manifest.Finding, fetched *cache.Cache) {
	finding.Message = fetched.Shorten(finding.Message)
	for i := range finding.Related {
		related := &finding.Related[i]
		related.Location = homeOf(related.Location, related.Object, fetched)
	}
	if fetched.Holds(finding.Location.File) {
		finding.Edit = nil
	}
	if home := homeOf(finding.Location, finding.Object, fetched); home.File != finding.Location.File {
		finding.Related = append(slices.Clip(finding.Related), manifest.Related{Message: manifest.WrittenInFetched, Location: finding.Location})
		finding.Location = home
	}
}

func homeOf(location manifest.Location, object *manifest.Object, fetched *cache.Cache) manifest.Location {
	// Owners can form a cycle, as after a bootstrap.
	const deepest = 32
	for depth := 0; depth < deepest && object != nil && fetched.Holds(location.File); depth++ {
		asker, owner := object.Fetched, object.Delivery.Owner
		switch {
		case location.SetAt != nil:
			location = *location.SetAt
			continue
		case asker != nil && asker.Location.File != "" && !fetched.Holds(asker.Location.File):
			location = asker.Location
		case owner != nil && asker != nil:
			location = owner.Origin.Locate(asker.At)
		case owner != nil:
			location = owner.Origin.Locate(nil)
		}
		object, location.Span.Exact = owner, false
	}
	return location
}
