package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/markdown"
)

// writeMarkdown writes a pull request's comment or a job's summary. Errors come first, so that it is warnings that do not fit.
func writeMarkdown(out io.Writer, report Report) error {
	head := "## Crosscheck: " + strings.TrimSuffix(verdict(report), ".") + "\n\n"
	if report.Base != nil {
		head += "Only what is new since " + markdown.Code(report.Base.Name) + " is listed.\n\n"
	}
	var parts []string
	repository := newRepository(report.Tree)
	for _, severity := range []manifest.Severity{manifest.Error, manifest.Warning} {
		heading := fmt.Sprintf("\n### %s\n\n", plural(report.Count(severity), string(severity)))
		for i := range report.Findings {
			if finding := &report.Findings[i]; finding.Severity == severity {
				parts, heading = append(parts, heading+markdownItem(finding, report, repository)), ""
			}
		}
	}
	foot := "\n" + strings.TrimSpace(offerToMend(report)+" "+coverage(report)) + "\n"
	for _, note := range report.Notes[:min(len(report.Notes), maxNames)] {
		foot += "\nNote: " + markdown.Prose(note) + "\n"
	}
	_, err := io.WriteString(out, markdown.Fit(head, parts, "**%d more findings do not fit here.** Run `runner test` to see them all.", foot))
	return err
}

func markdownItem(finding *manifest.Finding, report Report, repository *repository) string {
	place := func(location manifest.Location) string {
		if location.Rendered || location.Line == 0 {
			return markdown.Code(repository.path(location.File))
		}
		return markdown.Code(fmt.Sprintf("%s:%d", repository.path(location.File), location.Line))
	}
	item := fmt.Sprintf("- %s: %s (%s)\n", place(finding.Location), markdown.Prose(finding.Text()), markdown.Code(finding.Rule))
	if finding.Object != nil {
		item += "  - In: " + markdown.Code(strings.TrimSuffix(finding.Object.String()+", "+finding.Path.String(), ", ")) + "\n"
	}
	if len(report.Sets) > 1 && len(finding.Sets) > 0 {
		item += "  - Set: " + markdown.Code(textWriter{}.list(finding.Sets)) + "\n"
	}
	for _, related := range finding.Related[:min(len(finding.Related), maxNames)] {
		item += "  - See: " + place(related.Location) + " " + markdown.Prose(related.Message) + "\n"
	}
	return item + "  - Fix: " + markdown.Prose(finding.Remedy) + "\n"
}
