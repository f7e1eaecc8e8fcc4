package infer

import (
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func (s *survey) result() *Result {
	result := &Result{Findings: slices.Concat(s.findings, s.neverApplied())}
	for i := range result.Findings {
		result.Findings[i].OfLoading = true
	}
	groups := s.groups
	if s.Set != "" {
		groups = s.asOneSet()
	}
	targets := targetsOf(groups)
	for _, t := range targets {
		t.makeSets()
		result.Sets = append(result.Sets, t.sets...)
		for _, applied := range t.units {
			s.collect(result, applied, t)
		}
	}
	noteFollowed(targets)
	s.noteStrayValues(targets)
	s.lendDeployersObjects(targets)
	noteUnfilled(result.Sets)
	result.Findings = append(result.Findings, missedAims(targets)...)

	for _, f := range slices.SortedFunc(maps.Values(s.byPath), func(a, b *file) int { return strings.Compare(a.Name, b.Name) }) {
		// A file outside the walk counts only if it is used, and one that a set of the config has is that set's to tell of.
		if f.user != nil || (f.Below != "" || f.named) && !s.isTaken(f) {
			result.Files = append(result.Files, s.classify(f))
		}
	}
	return result
}

// collect takes a unit's findings and gaps. A chart or kustomization that the user named fails for its own missing parts, as it does in its own tool.
func (s *survey) collect(result *Result, applied *deploy.Applied, t *target) {
	set := t.sets[0]
	own := func(finding manifest.Finding) manifest.Finding {
		finding.OfLoading = true
		if finding.Object == nil {
			finding.Sets = []string{set.Name}
		}
		return finding.Doubted(applied.Delivery.Doubts...)
	}
	for _, finding := range applied.Findings {
		if wanted := finding.Reference; wanted != nil && wanted.Kind == "CustomResourceDefinition" && t.mayServe(wanted.Name) {
			finding = finding.Doubted(manifest.Doubt{Why: "something else in its cluster may add the API that it asks for"})
		}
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

// mayServe reports whether a target may have one of the custom APIs that a chart failed for want of.
func (t *target) mayServe(apis string) bool {
	return slices.ContainsFunc(t.units, func(applied *deploy.Applied) bool { return len(applied.Gaps) > 0 }) ||
		slices.ContainsFunc(t.sets[0].Objects, func(object *manifest.Object) bool {
			return object.Kind == "CustomResourceDefinition" && strings.Contains(" "+apis, " "+object.Text("spec", "group")+"/")
		})
}

// missedAims reports the entries of deployed units that hit in none.
func missedAims(targets []*target) (findings []manifest.Finding) {
	type place struct {
		key    string
		target *target
	}
	hit, told := map[string]bool{}, map[place]bool{}
	for _, t := range targets {
		for _, applied := range t.units {
			for _, aim := range applied.Aims {
				hit[aim.Key] = hit[aim.Key] || aim.Missed == nil
			}
		}
	}
	for _, t := range targets {
		for _, applied := range t.units {
			for _, aim := range applied.Aims {
				if hit[aim.Key] || applied.Delivery.IsUndeployed() {
					continue
				}
				// One entry may miss in many units of a set.
				if at := (place{aim.Key, t}); !told[at] {
					finding := *aim.Missed
					told[at], finding.Sets = true, []string{t.sets[0].Name}
					findings = append(findings, finding)
				}
			}
		}
	}
	return findings
}
