package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// fault is what findings have in common that differ only in their set, its namespace, their hints and their doubts.
type fault struct {
	file                   string
	line, column           int
	rule, kind, name, path string
	// undoubted is the severity without doubts.
	undoubted manifest.Severity
	// about is the absent target of a reference, or else the message.
	about string
}

func faultOf(finding *manifest.Finding) fault {
	at, ref := finding.Location, refOf(finding)
	found := fault{at.File, at.Line, at.Column, finding.Rule, ref.Kind, ref.Name, finding.Path.String(), finding.Severity, finding.Message}
	if len(finding.Doubts) > 0 {
		found.undoubted = manifest.Error
	}
	if finding.Reference != nil && finding.Reference.Absent {
		found.about, found.undoubted = fmt.Sprint(*finding.Reference), ""
	}
	return found
}

// merge puts findings in order, and makes one of those that several sets share.
func merge(findings []manifest.Finding) []manifest.Finding {
	slices.SortStableFunc(findings, compare)
	var merged []manifest.Finding
	positions := map[fault][]int{}
	for _, finding := range findings {
		key := faultOf(&finding)
		// A template may write one object into several namespaces of one set: those are different objects.
		i := slices.IndexFunc(positions[key], func(position int) bool {
			return refOf(&merged[position]).Namespace == refOf(&finding).Namespace || !slices.Equal(merged[position].Sets, finding.Sets)
		})
		if i < 0 {
			positions[key], merged = append(positions[key], len(merged)), append(merged, finding)
			continue
		}
		first := &merged[positions[key][i]]
		// Errors come first, so this one is no more certain. It may have a hint that the first lacks.
		if finding.Severity == first.Severity && len(finding.Related) > len(first.Related) {
			first.Message, first.Related = finding.Message, finding.Related
		}
		if !isSameEdit(first.Edit, finding.Edit) {
			first.Edit = nil
		}
		first.InBase = first.InBase && (finding.InBase || finding.Severity != first.Severity)
		first.Sets = slices.Compact(slices.Sorted(slices.Values(slices.Concat(first.Sets, finding.Sets))))
	}
	return merged
}

// isSameEdit leaves out the paths, whose indexes may differ from set to set.
func isSameEdit(a, b *manifest.Edit) bool {
	return a != nil && b != nil && a.Value == b.Value && a.Quote == b.Quote && len(a.MoveTo) == len(b.MoveTo)
}

// compare orders findings by place, and errors before warnings.
func compare(a, b manifest.Finding) int {
	if order := cmp.Or(strings.Compare(a.Location.File, b.Location.File), a.Location.Line-b.Location.Line, a.Location.Column-b.Location.Column); order != 0 {
		return order
	}
	ours, theirs := refOf(&a), refOf(&b)
	return cmp.Or(
		strings.Compare(string(a.Severity), string(b.Severity)), strings.Compare(a.Rule, b.Rule),
		strings.Compare(ours.Kind, theirs.Kind), strings.Compare(ours.Name, theirs.Name),
		strings.Compare(a.Message, b.Message), strings.Compare(a.Path.String(), b.Path.String()),
		slices.Compare(a.Sets, b.Sets), strings.Compare(ours.Namespace, theirs.Namespace),
	)
}

func refOf(finding *manifest.Finding) manifest.Ref {
	if finding.Object == nil {
		return manifest.Ref{}
	}
	return finding.Object.Ref
}
