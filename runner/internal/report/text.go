package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	// maxUnfolded is the most warnings that are shown in full without --verbose.
	maxUnfolded = 8

	// maxNames is the most sets or kinds that one line lists without --verbose.
	maxNames = 5

	// maxRelated is the most other places that a finding shows without --verbose.
	maxRelated = 5
)

// textWriter writes findings as a compiler would. Its bufio.Writer keeps the first error for Flush.
type textWriter struct {
	Report
	out *bufio.Writer
}

func writeText(out io.Writer, report Report) error {
	w := textWriter{Report: report, out: bufio.NewWriter(out)}
	if w.Verbose {
		w.sets()
	}
	w.findings(manifest.Error)
	if w.Verbose || w.Count(manifest.Warning) <= maxUnfolded {
		w.findings(manifest.Warning)
	} else {
		w.foldedWarnings()
	}
	w.summary()
	return w.out.Flush()
}

func (w textWriter) linef(format string, args ...any) {
	_, _ = fmt.Fprintf(w.out, format+"\n", args...)
}

func (w textWriter) paint(text string, attributes ...color.Attribute) string {
	if !w.Colour {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}

var severityColours = map[manifest.Severity]color.Attribute{manifest.Error: color.FgRed, manifest.Warning: color.FgYellow}

func (w textWriter) sets() {
	for _, set := range w.Sets {
		partial := ""
		if !set.Complete() {
			partial = "; not all of it is known"
		}
		w.linef("set %s: %s (%s%s)", w.paint(inert.Text(set.Name), color.Bold), plural(len(set.Objects), "object"), inert.Text(set.Reason), partial)
	}
	for _, file := range w.Files {
		role := string(file.Role)
		if file.Skipped {
			role = "skipped"
			file.Reason = string(file.Role) + "; " + file.Reason
		}
		w.linef("%s %s (%s)", role, inert.Text(file.Name), inert.Text(file.Reason))
	}
	w.linef("")
}

func (w textWriter) findings(severity manifest.Severity) {
	for index := range w.Findings {
		if w.Findings[index].Severity == severity {
			w.finding(&w.Findings[index])
		}
	}
}

func (w textWriter) finding(finding *manifest.Finding) {
	colour := severityColours[finding.Severity]
	w.linef("%s %s %s %s",
		w.paint(inert.Text(finding.Location.String())+":", color.Bold), w.paint(string(finding.Severity)+":", colour, color.Bold),
		inert.Lines(finding.Text(), "    | "), w.paint("["+finding.Rule+"]", color.Faint))
	w.excerpt(finding.Location, colour)
	if finding.Location.Rendered {
		w.detail("note", "the line is that of the template's rendered output")
	}
	if finding.Object != nil {
		w.detail("in", strings.TrimSuffix(finding.Object.String()+", "+finding.Path.String(), ", "))
	}
	if len(w.Sets) > 1 && len(finding.Sets) > 0 {
		w.detail("set", w.list(finding.Sets))
	}
	for position, related := range finding.Related {
		if position == maxRelated && !w.Verbose {
			w.detail("see", plural(len(finding.Related)-position, "more place")+", which --verbose lists")
			break
		}
		about := related.Message
		if about == "" && related.Object != nil {
			about = related.Object.String()
		}
		w.detail("see", related.Location.String()+": "+about)
	}
	w.detail("fix", finding.Remedy)
	w.linef("")
}

func (w textWriter) detail(label, text string) {
	w.linef("%s %s", w.paint(fmt.Sprintf("%6s:", label), color.FgCyan), inert.Lines(text, "      | "))
}

func (w textWriter) excerpt(location manifest.Location, colour color.Attribute) {
	chars := []rune(strings.ReplaceAll(location.Excerpt, "\t", " "))
	if len(chars) == 0 {
		return
	}
	start := min(max(location.Column-1, 0), len(chars))
	end := min(max(location.EndColumn-1, start), len(chars))
	width := func(chars []rune) int { return runewidth.StringWidth(inert.Text(string(chars))) }
	number := fmt.Sprintf("%5d", location.Line)
	w.linef("%s %s", w.paint(number+" |", color.Faint), inert.Text(string(chars)))
	w.linef("%s %s%s", w.paint(strings.Repeat(" ", len(number))+" |", color.Faint),
		strings.Repeat(" ", width(chars[:start])), w.paint(strings.Repeat("^", max(width(chars[start:end]), 1)), colour))
}

// foldedWarnings gives each rule a line, with its count and its first place.
func (w textWriter) foldedWarnings() {
	counts, first, widest := map[string]int{}, map[string]manifest.Location{}, 0
	for _, finding := range slices.Backward(w.Findings) {
		if finding.Severity == manifest.Warning {
			counts[finding.Rule]++
			first[finding.Rule], widest = finding.Location, max(widest, len(finding.Rule))
		}
	}
	w.linef("%s (--verbose shows each, and `runner explain RULE` says why it matters)", w.paint("Warnings", color.FgYellow, color.Bold))
	for _, rule := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		place := first[rule]
		place.Column = 0
		w.linef("%6d  %-*s  %s %s", counts[rule], widest, rule, inert.Text(w.Catalog.Rule(rule).Title), w.paint("("+inert.Text(place.String())+")", color.Faint))
	}
	w.linef("")
}

func (w textWriter) summary() {
	if len(w.Unvalidated) > 0 {
		w.linef("No schema for %s.", inert.Text(w.list(slices.Sorted(maps.Keys(w.Unvalidated)))))
		w.linef("To validate them, run `runner fetch`, or import their CRDs: kubectl get crd -o yaml | runner crds import -\n")
	}
	w.gaps()
	if offer := offerToMend(w.Report); offer != "" {
		w.linef("%s", offer)
	}
	colour := color.FgGreen
	if w.Count(manifest.Error) > 0 {
		colour = color.FgRed
	}
	w.linef("%s %s", w.paint(verdict(w.Report), colour, color.Bold), coverage(w.Report))
}

func (w textWriter) list(names []string) string {
	if w.Verbose || len(names) <= maxNames+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNames], ", "), len(names)-maxNames)
}

func verdict(report Report) string {
	text := plural(report.Count(manifest.Error), "error") + ", " + plural(report.Count(manifest.Warning), "warning")
	if report.Suppressed > 0 {
		text += fmt.Sprintf(", %d suppressed", report.Suppressed)
	}
	if report.Baselined > 0 {
		text += fmt.Sprintf(", %d in the baseline", report.Baselined)
	}
	if report.Base != nil && report.Base.Old > 0 {
		text += fmt.Sprintf(", %d already in the base", report.Base.Old)
	}
	return text + "."
}

func coverage(report Report) string {
	files := report.CountFiles()
	text := fmt.Sprintf("Checked %s, %s, %s; skipped %s; %s with no schema.",
		plural(files.Checked, "file"), plural(len(report.Objects), "object"), plural(len(report.Sets), "set"),
		plural(files.Skipped, "file"), plural(len(report.Unvalidated), "kind"))
	if files.Undeployed > 0 {
		text += fmt.Sprintf(" Not deployed: %s.", plural(files.Undeployed, "file"))
	}
	if len(report.Gaps) > 0 {
		text += fmt.Sprintf(" Not seen: %s.", countGaps(report.Gaps))
	}
	return text
}

func plural(count int, noun string) string {
	if stem, isPolicy := strings.CutSuffix(noun, "policy"); isPolicy && count != 1 {
		noun = stem + "policies"
	} else if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
