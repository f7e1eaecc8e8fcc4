package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/open-policy-agent/conftest/output"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const conftestNamespace = "crosscheck"

// In TAP an unescaped "# TODO" or "# SKIP" would turn a failure into a pass.
var tapEscapes = strings.NewReplacer(`\`, `\\`, "#", `\#`)

func writeJUnit(out io.Writer, report Report) error {
	return output.NewJUnit(out, false).Output(conftestResults(report, inert.Text))
}

func writeTAP(out io.Writer, report Report) error {
	return output.NewTAP(out).Output(conftestResults(report, func(text string) string { return tapEscapes.Replace(inert.Text(text)) }))
}

func writeTable(out io.Writer, report Report) error {
	return output.NewTable(out).Output(conftestResults(report, inert.Text))
}

// conftestResults groups the findings by file. A clean run is one passed test, since CI systems take an empty report for a fault.
func conftestResults(report Report, escape func(string) string) output.CheckResults {
	var results output.CheckResults
	for index := range report.Findings {
		finding := &report.Findings[index]
		if index == 0 || finding.Location.File != report.Findings[index-1].Location.File {
			results = append(results, output.CheckResult{FileName: escape(finding.Location.File), Namespace: conftestNamespace})
		}
		file := &results[len(results)-1]
		result := output.Result{Message: escape(fmt.Sprintf("%s: line %d: %s", finding.Rule, sourceLine(finding.Location), sentence(finding)))}
		if finding.Severity == manifest.Error {
			file.Failures = append(file.Failures, result)
		} else {
			file.Warnings = append(file.Warnings, result)
		}
	}
	if len(results) == 0 {
		results = append(results, output.CheckResult{FileName: plural(report.CountFiles().Checked, "file"), Namespace: conftestNamespace, Successes: 1})
	}
	return results
}
