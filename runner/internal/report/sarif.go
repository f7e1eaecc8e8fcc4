package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/fix"
	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	homePage = "https://github.com/crosscheck/crosscheck"

	// GitHub refuses a file past these limits.
	maxSARIFResults     = 25_000
	maxSARIFDescription = 1024
)

var (
	// In a SARIF message braces are placeholders, and [text](target) is a link.
	sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

	sarifBraces = strings.NewReplacer("{", "{{", "}", "}}")
)

func writeSARIF(out io.Writer, report Report) error {
	log, err := sarif.New(sarif.Version210)
	if err != nil {
		return err
	}
	run := sarif.NewRunWithInformationURI("Crosscheck", homePage).WithColumnKind("unicodeCodePoints")
	run.Tool.Driver.WithVersion(report.Version)
	repository, ruleIndexes := newRepository(report.Tree), map[string]int{}
	for _, finding := range mostSevere(report.Findings, maxSARIFResults) {
		if _, described := ruleIndexes[finding.Rule]; !described {
			ruleIndexes[finding.Rule] = len(ruleIndexes)
			describeRule(run.AddRule(finding.Rule), report.Catalog.Rule(finding.Rule))
		}
		result := sarif.NewRuleResult(finding.Rule).
			WithRuleIndex(ruleIndexes[finding.Rule]).
			WithLevel(string(finding.Severity)).
			WithMessage(sarifMessage(sentence(finding))).
			WithLocations([]*sarif.Location{sarifLocation(repository, finding.Location)}).
			WithPartialFingerPrints(map[string]any{"primaryLocationLineHash": repository.fingerprint(finding)})
		for index, related := range finding.Related {
			location := sarifLocation(repository, related.Location).WithId(index + 1)
			if related.Message != "" {
				location.WithMessage(sarifMessage(related.Message))
			}
			result.AddRelatedLocation(location)
		}
		if mend := report.Mends[finding]; mend != nil {
			result.Fixes = sarifFixes(repository, mend)
		}
		run.Results = append(run.Results, result)
	}
	summary := sarif.NewNotification().WithLevel("note").WithTextMessage(verdict(report) + " " + coverage(report))
	run.AddInvocation(true).WithToolExecutionNotifications([]*sarif.Notification{summary})
	log.AddRun(run)
	return encodeJSON(out, log)
}

// mostSevere returns the findings in order, leaving out warnings before errors to keep within limit.
func mostSevere(findings []manifest.Finding, limit int) []*manifest.Finding {
	errors := 0
	for index := range findings {
		if findings[index].Severity == manifest.Error {
			errors++
		}
	}
	room := map[manifest.Severity]int{manifest.Error: limit, manifest.Warning: limit - errors}
	var kept []*manifest.Finding
	for index := range findings {
		if finding := &findings[index]; room[finding.Severity] > 0 {
			room[finding.Severity]--
			kept = append(kept, finding)
		}
	}
	return kept
}

func describeRule(descriptor *sarif.ReportingDescriptor, rule *catalog.Rule) {
	text := func(text string) *sarif.MultiformatMessageString {
		chars := []rune(sarifBraces.Replace(text))
		return sarif.NewMultiformatMessageString(string(chars[:min(len(chars), maxSARIFDescription)]))
	}
	descriptor.WithName(rule.ID).
		WithShortDescription(text(rule.Title)).
		WithFullDescription(text(rule.Description)).
		WithHelp(text(rule.Remedy)).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(string(rule.Severity))).
		WithProperties(sarif.Properties{"tags": []string{rule.Category}})
}

func sarifMessage(text string) *sarif.Message {
	return sarif.NewTextMessage(sarifEscapes.Replace(inert.Lines(text, "")))
}

func sarifFile(repository *repository, file string) *sarif.ArtifactLocation {
	uri := url.URL{Path: repository.path(file)}
	if filepath.IsAbs(uri.Path) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return sarif.NewSimpleArtifactLocation(uri.String())
}

func sarifFixes(repository *repository, mend *fix.Mend) []*sarif.Fix {
	change := &sarif.ArtifactChange{ArtifactLocation: *sarifFile(repository, mend.Location.File)}
	for _, each := range mend.Replacements() {
		region := sarif.NewSimpleRegion(each.Start.Line, each.End.Line).WithStartColumn(each.Start.Column).WithEndColumn(each.End.Column)
		change.Replacements = append(change.Replacements, &sarif.Replacement{DeletedRegion: *region, InsertedContent: &sarif.ArtifactContent{Text: &each.Text}})
	}
	if len(change.Replacements) == 0 {
		return nil
	}
	return []*sarif.Fix{{Description: sarifMessage(mend.String()), ArtifactChanges: []*sarif.ArtifactChange{change}}}
}

func sarifLocation(repository *repository, location manifest.Location) *sarif.Location {
	line, start, end := sourceLine(location), 1, 1
	if !location.Rendered && location.Column > 0 {
		start, end = location.Column, max(location.Column, location.EndColumn)
	}
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarifFile(repository, location.File)).
		WithRegion(sarif.NewSimpleRegion(line, line).WithStartColumn(start).WithEndColumn(end)))
}
