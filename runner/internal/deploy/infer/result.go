package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer/layout"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func (s *survey) result() *Result {
	result := &Result{Findings: slices.Concat(s.findings, s.neverApplied())}
	groups := s.groups
	if s.Set != "" {
		groups = s.asOneSet()
	}
	var clusters, others []*manifest.Set
	for _, g := range groups {
		sets, byCluster := g.sets()
		if result.Sets = append(result.Sets, sets...); g.inferred || g.open || g.isUndeployed() {
			others = append(others, sets...)
		} else {
			clusters = append(clusters, sets...)
		}
		for _, applied := range g.deployment.Applied {
			s.collect(result, applied, byCluster[applied.Unit.Target.Cluster])
		}
	}
	s.lendDeployersObjects(clusters, others)

	for _, f := range slices.SortedFunc(maps.Values(s.byPath), func(a, b *file) int { return strings.Compare(a.Name, b.Name) }) {
		// A file outside the walk counts only if it is used, and one that a set of the config has is that set's to tell of.
		if f.user != nil || (f.Below != "" || f.named) && !s.isTaken(f) {
			result.Files = append(result.Files, s.classify(f))
		}
	}
	return result
}

// collect takes a unit's findings and gaps. A chart or kustomization that the user named fails for its own missing parts, as it does in its own tool.
func (s *survey) collect(result *Result, applied *deploy.Applied, set *manifest.Set) {
	own := func(finding manifest.Finding) manifest.Finding {
		if finding.Object == nil {
			finding.Sets = []string{set.Name}
		}
		return finding.Doubted(applied.Delivery.Doubts...)
	}
	for _, finding := range applied.Findings {
		result.Findings = append(result.Findings, own(finding))
	}
	for _, gap := range applied.Gaps {
		if gap.Rule == manifest.RuleNotSeen && applied.Delivery.IsUndeployed() {
			continue // No cluster gets it.
		}
		if gap.Rule != manifest.RuleNotSeen && len(applied.Files) > 0 && s.Set == "" && s.fileAt(anchorOf(applied)).named {
			gap.Sets = []string{set.Name}
			result.Findings = append(result.Findings, gap.Finding)
			continue
		}
		gap.Finding = own(gap.Finding)
		result.Gaps = append(result.Gaps, gap)
	}
}

// lendDeployersObjects lets those that no cluster applies, such as an application that is switched off,
// look up the sources and dependencies that the clusters have.
func (s *survey) lendDeployersObjects(clusters, others []*manifest.Set) {
	for _, deployer := range s.Deployers {
		deployed := slices.DeleteFunc(manifest.ObjectsOf(clusters), func(object *manifest.Object) bool { return !deployer.Owns(object) })
		for _, set := range others {
			if len(deployed) > 0 && slices.ContainsFunc(set.Objects, deployer.Owns) {
				layout.AddContext(set, deployed)
			}
		}
	}
}
