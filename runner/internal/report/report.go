// Package report writes the result of a run, in one small file per format.
package report

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/fix"
	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Report is a result with what is needed to present it.
type Report struct {
	*check.Result
	Tree    *source.Tree
	Catalog *catalog.Catalog

	// Mends holds those of the findings that `runner fix` can mend.
	Mends map[*manifest.Finding]*fix.Mend

	// Version is the runner's.
	Version string

	// Verbose and Colour are for the text format.
	Verbose, Colour bool
}

// Formats holds the writer of each format.
var Formats = map[string]func(io.Writer, Report) error{
	"text":     writeText,
	"json":     writeJSON,
	"sarif":    writeSARIF,
	"github":   writeGitHub,
	"gitlab":   writeGitLab,
	"junit":    writeJUnit,
	"tap":      writeTAP,
	"markdown": writeMarkdown,
	"table":    writeTable,
}

// FormatNames lists the formats in order.
func FormatNames() []string {
	return slices.Sorted(maps.Keys(Formats))
}

// Count returns the number of findings of a severity.
func (r Report) Count(severity manifest.Severity) int {
	count := 0
	for index := range r.Findings {
		if r.Findings[index].Severity == severity {
			count++
		}
	}
	return count
}

// offerToMend says how many findings `runner fix` can mend, or is empty.
func offerToMend(report Report) string {
	if len(report.Mends) == 0 {
		return ""
	}
	return "`runner fix` can mend " + plural(len(report.Mends), "finding") + "."
}

// sentence is a finding in one piece, for formats that have no place for the object or the fix.
func sentence(finding *manifest.Finding) string {
	text := finding.Text()
	if finding.Object != nil {
		text = finding.Object.String() + ": " + text
	}
	if !strings.HasSuffix(text, "?") && !strings.HasSuffix(text, ".") {
		text += "."
	}
	return text + " " + finding.Remedy
}

// sourceLine is the line to show in the file itself, which a line of rendered output is not.
func sourceLine(location manifest.Location) int {
	if location.Rendered {
		return 1
	}
	return max(location.Line, 1)
}

func encodeJSON(out io.Writer, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := out.Write(inert.JSON(text.Bytes()))
	return err
}
