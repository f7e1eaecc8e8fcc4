package infer

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// PlaceholderDoubts doubts a finding about a field that holds a placeholder, unless its deployer is known, and so what fills it.
func PlaceholderDoubts(finding *manifest.Finding) []manifest.Doubt {
	if finding.Object == nil || finding.Object.Delivery.Claimed {
		return nil
	}
	var texts []string
	if len(finding.Path) > 0 {
		texts = append(texts, manifest.Text(finding.Path[len(finding.Path)-1]))
	}
	value := finding.Path.Lookup(finding.Object.Value)
	// A bad key is reported at the key or at its map, and a selector as a whole.
	for key, field := range manifest.Map(value) {
		texts = append(texts, key)
		if finding.Reference != nil {
			texts = append(texts, manifest.Text(field))
		}
	}
	if slices.ContainsFunc(append(texts, manifest.Text(value)), deploy.HasPlaceholder) {
		return []manifest.Doubt{deploy.PlaceholderDoubt}
	}
	return nil
}
