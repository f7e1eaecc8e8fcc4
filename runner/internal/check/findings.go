package check

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// complete drops the findings that do not count, and fills in the rest from their rules and origins.
func complete(findings []manifest.Finding, sets []*manifest.Set, options Options) []manifest.Finding {
	findings = slices.DeleteFunc(findings, func(finding manifest.Finding) bool {
		rule := options.Catalog.Rule(finding.Rule)
		return !counts(&finding, rule) || !options.AdviseFetched && isAdviceOnFetched(&finding, rule)
	})
	holders := setsByObject(findings, sets)
	parallel.Times(len(findings), func(index int) {
		finding := &findings[index]
		rule := options.Catalog.Rule(finding.Rule)
		applyRule(finding, rule)
		sayWhatTheApplierDoes(finding)
		weighLabel(finding)
		weighUpdate(finding, rule)
		locate(&finding.Location, finding.Object, finding.Path)
		if object := finding.Object; object != nil && finding.Severity == manifest.Error {
			*finding = finding.Doubted(slices.Concat(object.Delivery.Doubts, object.Doubts, infer.Doubts(finding))...)
		}
		if finding.WhateverTheValues || finding.Location.SetAt != nil {
			finding.Doubts = slices.DeleteFunc(slices.Clone(finding.Doubts), func(doubt manifest.Doubt) bool { return doubt.Untraced })
		}
		moveToValue(finding)
		weighDoubts(finding, rule, options.Strict)
		if len(finding.Sets) == 0 {
			finding.Sets = holders[finding.Object]
		}
		if rule.Sensitive {
			finding.Location.Excerpt = ""
		}
		finding.Related = slices.Clone(finding.Related)
		for position := range finding.Related {
			related := &finding.Related[position]
			if locate(&related.Location, related.Object, related.Path); rule.Sensitive {
				related.Location.Excerpt = ""
			}
		}
		moveHome(finding, options.Cache)
	})
	return findings
}

// moveToValue puts a finding in a template at the deployer's value that causes it, where that has been traced.
// For a chart that is checked by itself the template is the likelier culprit, and the value is only related.
func moveToValue(finding *manifest.Finding) {
	template := finding.Location
	if template.SetAt == nil {
		return
	}
	related := manifest.Related{Message: "the value that it is given", Location: *template.SetAt}
	if finding.Location.SetAt = nil; finding.Object != nil && (finding.Object.Delivery.Claimed || finding.Object.Fetched != nil) {
		finding.Location, related = related.Location, manifest.Related{Message: "the template that writes it", Location: finding.Location}
	}
	finding.Related = append(slices.Clip(finding.Related), related)
}

// counts is false for a finding about a value that is not known, and for advice and absences in what is not deployed.
func counts(finding *manifest.Finding, rule *catalog.Rule) bool {
	object := finding.Object
	switch {
	case !rule.Enabled:
		return false
	case object == nil:
		return true
	case object.Delivery.IsUndeployed() && (rule.IsAdvice() || finding.Reference != nil && finding.Reference.Absent):
		return false
	default:
		return finding.OfLoading || rule.NeedsBase() || !slices.ContainsFunc(object.Unknown, finding.Path.Within)
	}
}

// setsByObject names the sets of each object that has a finding.
func setsByObject(findings []manifest.Finding, sets []*manifest.Set) map[*manifest.Object][]string {
	holders := map[*manifest.Object][]string{}
	for _, finding := range findings {
		holders[finding.Object] = nil
	}
	for _, set := range sets {
		for _, object := range set.Objects {
			if names, wanted := holders[object]; wanted {
				holders[object] = append(names, set.Name)
			}
		}
	}
	return holders
}

func applyRule(finding *manifest.Finding, rule *catalog.Rule) {
	finding.Category = rule.Category
	if finding.Severity != manifest.Warning || rule.SeverityChosen {
		finding.Severity = rule.Severity
	}
	if finding.Remedy == "" || rule.RemedyChosen {
		finding.Remedy = rule.Remedy
	}
}

// weighDoubts makes a warning of an error that has a doubt, and keeps only the doubts that do so. A severity that the user
// chose outweighs all but that the fault is not deployed, and --strict outweighs that.
func weighDoubts(finding *manifest.Finding, rule *catalog.Rule, strict bool) {
	finding.Doubts = slices.DeleteFunc(slices.Clone(finding.Doubts), func(doubt manifest.Doubt) bool {
		return finding.Severity != manifest.Error || doubt.Undeployed && strict || !doubt.Undeployed && rule.SeverityChosen
	})
	if len(finding.Doubts) > 0 {
		finding.Severity = manifest.Warning
	}
}

func locate(location *manifest.Location, object *manifest.Object, path manifest.Path) {
	if location.File == "" && object != nil {
		*location = object.Origin.Locate(path)
	}
}
