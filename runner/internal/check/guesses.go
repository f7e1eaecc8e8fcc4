package check

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var guessDoubt = manifest.Doubt{Why: "it comes of the invented release name, and another avoids it"}

// doubtGuesses makes a warning of each error that goes away when its set is made with another guess.
func doubtGuesses(ctx context.Context, findings []manifest.Finding, result *Result, judge analyze.Run, options Options) error {
	errorsOf := map[*manifest.Delivery][]*manifest.Finding{}
	for i := range findings {
		// The other guess is only judged, so it says nothing of what loading or a base shows.
		if finding := &findings[i]; finding.Severity == manifest.Error && finding.Object != nil && !finding.OfLoading && finding.Category != "update" {
			errorsOf[finding.Object.Delivery] = append(errorsOf[finding.Object.Delivery], finding)
		}
	}
	suspects := map[*manifest.Set][]*manifest.Finding{}
	var others []*manifest.Set
	for _, set := range result.Sets {
		if set.Reguess == nil || len(errorsOf[set.Objects[0].Delivery]) == 0 {
			continue
		}
		for _, other := range set.Reguess() {
			other.KubernetesMinor = set.KubernetesMinor
			suspects[other], others = errorsOf[set.Objects[0].Delivery], append(others, other)
		}
	}
	if len(others) == 0 {
		return nil
	}
	// The CRDs of every set still serve all.
	crds := &manifest.Set{Context: slices.DeleteFunc(slices.Clone(result.Objects), func(object *manifest.Object) bool { return !custom.IsCRD(object) })}
	judged, err := judge(ctx, append(others, crds))
	if err != nil {
		return err
	}
	remaining := map[*manifest.Delivery]map[fault]bool{}
	for _, finding := range complete(judged.Findings, judged.Sets, options) {
		if finding.Object != nil {
			if remaining[finding.Object.Delivery] == nil {
				remaining[finding.Object.Delivery] = map[fault]bool{}
			}
			remaining[finding.Object.Delivery][whateverTheName(&finding)] = true
		}
	}
	for _, other := range others {
		for _, finding := range suspects[other] {
			if len(other.Objects) > 0 && finding.Severity == manifest.Error && !remaining[other.Objects[0].Delivery][whateverTheName(finding)] {
				*finding = finding.Doubted(guessDoubt)
				weighDoubts(finding, options.Catalog.Rule(finding.Rule), options.Strict)
			}
		}
	}
	return nil
}

func whateverTheName(finding *manifest.Finding) fault {
	return fault{file: finding.Location.File, line: finding.Location.Line, rule: finding.Rule, kind: finding.Object.Kind}
}
