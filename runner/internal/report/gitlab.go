package report

import (
	"io"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var gitlabSeverities = map[manifest.Severity]string{manifest.Error: "major", manifest.Warning: "minor"}

// writeGitLab writes a code quality report.
func writeGitLab(out io.Writer, report Report) error {
	repository, issues := newRepository(report.Tree), make([]gitlabIssue, len(report.Findings))
	for index := range issues {
		finding, issue := &report.Findings[index], &issues[index]
		issue.Description, issue.CheckName = inert.Text(sentence(finding)), finding.Rule
		issue.Fingerprint, issue.Severity = repository.fingerprint(finding), gitlabSeverities[finding.Severity]
		issue.Location.Path, issue.Location.Lines.Begin = repository.path(finding.Location.File), sourceLine(finding.Location)
	}
	return encodeJSON(out, issues)
}
