package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// unexplained drops the findings that follow from a mistake which an earlier stage has reported.
func unexplained(findings, earlier []manifest.Finding) []manifest.Finding {
	type field struct {
		object *manifest.Object
		path   string
	}
	explained, faulty := map[field]bool{}, map[*manifest.Object]bool{}
	for _, finding := range earlier {
		for _, path := range finding.Explains {
			explained[field{finding.Object, path.String()}], faulty[finding.Object] = true, true
		}
	}
	return slices.DeleteFunc(findings, func(finding manifest.Finding) bool {
		for depth := 0; faulty[finding.Object] && depth <= len(finding.Path); depth++ {
			if explained[field{finding.Object, finding.Path[:depth].String()}] {
				return true
			}
		}
		return false
	})
}

// complete drops the findings that do not count, and fills in the rest from their rules and origins.
func complete(findings []manifest.Finding, rules *catalog.Catalog, sets []*manifest.Set) []manifest.Finding {
	findings = slices.DeleteFunc(findings, func(finding manifest.Finding) bool {
		return !rules.Rule(finding.Rule).Enabled || (finding.Object != nil && slices.ContainsFunc(finding.Object.Unknown, finding.Path.Within))
	})
	holders := setsByObject(findings, sets)
	parallel.Times(len(findings), func(index int) {
		finding := &findings[index]
		applyRule(finding, rules.Rule(finding.Rule))
		if len(finding.Sets) == 0 {
			finding.Sets = holders[finding.Object]
		}
		locate(&finding.Location, finding.Object, finding.Path)
		if rules.Rule(finding.Rule).Sensitive {
			finding.Location.Excerpt = ""
		}
		for position := range finding.Related {
			related := &finding.Related[position]
			locate(&related.Location, related.Object, related.Path)
		}
	})
	return findings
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

func locate(location *manifest.Location, object *manifest.Object, path manifest.Path) {
	if location.File == "" && object != nil {
		*location = object.Origin.Locate(path)
	}
}

// merge puts findings in order, and makes one of those that several sets share.
func merge(findings []manifest.Finding) []manifest.Finding {
	slices.SortStableFunc(findings, func(a, b manifest.Finding) int {
		if order := compareFault(&a, &b); order != 0 {
			return order
		}
		return cmp.Or(slices.Compare(a.Sets, b.Sets), strings.Compare(refOf(&a).Namespace, refOf(&b).Namespace))
	})
	merged := findings[:0]
	for _, finding := range findings {
		if count := len(merged); count > 0 && isRepeat(merged[count-1], &finding) {
			// A template may write one object into several namespaces of one set: those are different objects.
			last := &merged[count-1]
			if refOf(last).Namespace == refOf(&finding).Namespace || !slices.Equal(last.Sets, finding.Sets) {
				if last.Message != finding.Message {
					last.Message, last.Related = finding.Message, finding.Related
				}
				last.Sets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(last.Sets, finding.Sets))))
				continue
			}
		}
		merged = append(merged, finding)
	}
	return merged
}

// isRepeat reports whether next tells of the same fault as last. Another set may give it a hint that last lacks.
func isRepeat(last manifest.Finding, next *manifest.Finding) bool {
	if strings.HasPrefix(next.Message, last.Message+"; ") && !slices.Equal(last.Sets, next.Sets) {
		last.Message = next.Message
	}
	return compareFault(&last, next) == 0
}

// compareFault orders findings by place. It finds them equal when they differ at most in set and namespace.
func compareFault(a, b *manifest.Finding) int {
	order := cmp.Or(
		strings.Compare(a.Location.File, b.Location.File), a.Location.Line-b.Location.Line, a.Location.Column-b.Location.Column,
		strings.Compare(string(a.Severity), string(b.Severity)), strings.Compare(a.Rule, b.Rule),
		strings.Compare(refOf(a).Kind, refOf(b).Kind), strings.Compare(refOf(a).Name, refOf(b).Name),
		strings.Compare(a.Message, b.Message),
	)
	if order != 0 {
		return order
	}
	return strings.Compare(a.Path.String(), b.Path.String())
}

func refOf(finding *manifest.Finding) manifest.Ref {
	if finding.Object == nil {
		return manifest.Ref{}
	}
	return finding.Object.Ref
}
