package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
)

var (
	githubData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub writes workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(out io.Writer, report Report) error {
	buffered, repository := bufio.NewWriter(out), newRepository(report.Tree)
	for index := range report.Findings {
		finding := &report.Findings[index]
		location := finding.Location
		place := fmt.Sprintf("file=%s,line=%d", inert.Text(githubProperty.Replace(repository.path(location.File))), sourceLine(location))
		if !location.Rendered && location.Column > 0 {
			place += fmt.Sprintf(",col=%d,endColumn=%d", location.Column, max(location.Column, location.EndColumn-1))
		}
		_, _ = fmt.Fprintf(buffered, "::%s %s,title=%s::%s\n",
			finding.Severity, place, githubProperty.Replace(finding.Rule), githubData.Replace(inert.Lines(sentence(finding), "")))
	}
	_, _ = fmt.Fprintln(buffered, verdict(report), coverage(report))
	return buffered.Flush()
}
