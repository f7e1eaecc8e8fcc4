package check

import (
	"context"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/review"
)

// past returns what the cluster has of a loaded object, or nil.
func (c *Comparison) past(object *manifest.Object) *manifest.Past {
	if c == nil {
		return nil
	}
	return c.pasts[object]
}

// learnWhatIsRandom finds the random fields of the objects whose update is refused, and reports whether there are any, so that
// they must be judged again. It renders their charts once more, which is too costly to do for every object beforehand.
func (c *Comparison) learnWhatIsRandom(ctx context.Context, judged analyze.Result, rules *catalog.Catalog) (learnt bool) {
	if c == nil {
		return false
	}
	chance, asked := review.Chance{}, map[*manifest.Object]bool{}
	for _, finding := range judged.Findings {
		object := finding.Object
		if object == nil || object.Past == nil || asked[object] || !rules.Rule(finding.Rule).NeedsBase() {
			continue
		}
		asked[object] = true
		object.Past.Random, object.Past.Spared = chance.Random(ctx, object, object.Past.Object)
		learnt = learnt || object.Past.Spared || len(object.Past.Random) > 0
	}
	return learnt
}

// pruned warns of what the change has deleted. findings are the run's, completed.
func (c *Comparison) pruned(findings []manifest.Finding, result *Result) []manifest.Finding {
	if c == nil {
		return nil
	}
	return c.pairing.Pruned(review.BlindSpots(review.Side{Findings: findings, Gaps: result.Gaps}, c.side))
}

// weighUpdate adds to a refused update what its object's past and applier have to say.
func weighUpdate(finding *manifest.Finding, rule *catalog.Rule) {
	object := finding.Object
	if !rule.NeedsBase() || object == nil || object.Past == nil {
		return
	}
	if finding.Severity == manifest.Error {
		*finding = finding.Doubted(object.Past.Doubts...)
	}
	if wayRound := review.WayRound(object); wayRound != "" && !rule.RemedyChosen && finding.Rule != "leftover-default" {
		finding.Remedy += " " + wayRound
	}
}
