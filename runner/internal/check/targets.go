package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// target is something absent that objects of a set ask for. What a selector asks for depends on the rule.
type target struct {
	set, kind, namespace, name, labels, rule string
	// members counts the names of a family, whose own name is a glob.
	members int
}

// targetsOf returns what a finding misses, in each of its sets.
func targetsOf(finding *manifest.Finding) (targets []target) {
	wanted := finding.Reference
	if wanted == nil || !wanted.Absent || finding.OfLoading || wanted.Name == "" && len(wanted.Labels) == 0 {
		return nil
	}
	for _, set := range finding.Sets {
		missed := target{set: set, kind: wanted.Kind, namespace: wanted.Namespace, name: wanted.Name}
		if wanted.Name == "" {
			missed.labels, missed.rule = fmt.Sprint(wanted.Labels), finding.Rule
		}
		targets = append(targets, missed)
	}
	return targets
}

// warnedTargets returns, for each finding, the absent targets that it warns of. An error has none, since each of its places has to be mended.
// Many targets whose names begin alike are evidently made by one thing outside the repository, and count as one.
func warnedTargets(findings []manifest.Finding) [][]target {
	all, members := make([][]target, len(findings)), map[target]map[string]bool{}
	eachPlain := func(visit func(missed *target, family target)) {
		for i := range all {
			for n := range all[i] {
				// A finding that has a candidate to show stays by itself.
				if word, _, isCompound := strings.Cut(all[i][n].name, "-"); isCompound && !showsAnotherObject(&findings[i]) {
					family := all[i][n]
					family.name = word + "-*"
					visit(&all[i][n], family)
				}
			}
		}
	}
	for i := range findings {
		if findings[i].Severity == manifest.Warning && len(findings[i].Doubts) == 0 {
			all[i] = targetsOf(&findings[i])
		}
	}
	eachPlain(func(missed *target, family target) {
		if members[family] == nil {
			members[family] = map[string]bool{}
		}
		members[family][missed.name] = true
	})
	eachPlain(func(missed *target, family target) {
		if family.members = len(members[family]); family.members >= smallestFamily {
			*missed = family
		}
	})
	return all
}

const smallestFamily = 10

// showsAnotherObject is false for a finding that is only related to the template or value that writes it.
func showsAnotherObject(finding *manifest.Finding) bool {
	return slices.ContainsFunc(finding.Related, func(related manifest.Related) bool { return related.Object != nil })
}

// withoutLeftToGaps takes out the references that a gap may satisfy, and counts their targets.
func withoutLeftToGaps(findings []manifest.Finding, options Options) ([]manifest.Finding, int) {
	left := map[target]bool{}
	findings = slices.DeleteFunc(findings, func(finding manifest.Finding) bool {
		if finding.LeftToGap && counts(&finding, options.Catalog.Rule(finding.Rule)) {
			for _, missed := range targetsOf(&finding) {
				left[missed] = true
			}
		}
		return finding.LeftToGap
	})
	return findings, len(left)
}

// withoutKnownTargets drops the fresh warnings about a target that one of the other findings, which are excused, warns of too.
func withoutKnownTargets(fresh, all []manifest.Finding) []manifest.Finding {
	type place struct {
		object     *manifest.Object
		rule, path string
	}
	placeOf := func(finding *manifest.Finding) place {
		return place{finding.Object, finding.Rule, finding.Path.String()}
	}
	isFresh, known, targetsAt := map[place]bool{}, map[target]bool{}, map[place][]target{}
	for i := range fresh {
		isFresh[placeOf(&fresh[i])] = true
	}
	for i, targets := range warnedTargets(all) {
		at := placeOf(&all[i])
		targetsAt[at] = append(targetsAt[at], targets...)
		for _, missed := range targets {
			known[missed] = known[missed] || !isFresh[at]
		}
	}
	return slices.DeleteFunc(slices.Clone(fresh), func(finding manifest.Finding) bool {
		targets := targetsAt[placeOf(&finding)]
		return len(targets) > 0 && !slices.ContainsFunc(targets, func(missed target) bool { return !known[missed] })
	})
}

// oneForEachTarget keeps the first warning about each absent target, and relates the other places to it.
func oneForEachTarget(findings []manifest.Finding) (kept []manifest.Finding) {
	firsts := map[target]int{}
	for i, targets := range warnedTargets(findings) {
		finding, isNew := findings[i], false
		for _, missed := range targets {
			if _, told := firsts[missed]; !told {
				firsts[missed], isNew = len(kept), true
			}
		}
		if isNew || len(targets) == 0 {
			if finding.Related = slices.Clip(finding.Related); isNew && targets[0].members > 0 {
				finding = aboutFamily(finding, targets[0])
			}
			kept = append(kept, finding)
			continue
		}
		first, also := &kept[firsts[targets[0]]], manifest.Related{Message: "refers to it too", Object: finding.Object, Path: finding.Path, Location: finding.Location}
		if targets[0].members > 0 {
			also.Message = fmt.Sprintf("refers to %q", finding.Reference.Name)
		}
		first.Related = append(first.Related, also)
	}
	return kept
}

func aboutFamily(finding manifest.Finding, family target) manifest.Finding {
	finding.Message += fmt.Sprintf(", nor are %d more that are named %s", family.members-1, family.name)
	finding.Remedy = fmt.Sprintf("If something outside git makes them, add `{kind: %s, name: %q}` under `external` in the config.", family.kind, family.name)
	return finding
}
