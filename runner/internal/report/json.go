package report

import (
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const jsonVersion = 1

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Gaps     []jsonGap     `json:"gaps"`
	Summary  jsonSummary   `json:"summary"`
}

type jsonFinding struct {
	Rule        string            `json:"rule"`
	Category    string            `json:"category"`
	Severity    manifest.Severity `json:"severity"`
	Message     string            `json:"message"`
	Remediation string            `json:"remediation"`
	jsonPlace
	Related []jsonRelated `json:"related"`
	Sets    []string      `json:"sets"`

	Reference *manifest.Reference `json:"reference,omitempty"`
	Doubts    []string            `json:"doubts,omitempty"`
	Fixable   bool                `json:"fixable,omitempty"`
}

type jsonGap struct {
	Kind     manifest.GapKind  `json:"kind"`
	What     string            `json:"what"`
	Object   *manifest.Ref     `json:"object,omitempty"`
	Location manifest.Location `json:"location"`
	Sets     []string          `json:"sets"`
}

type jsonRelated struct {
	Message string `json:"message"`
	jsonPlace
}

type jsonPlace struct {
	Path     string            `json:"path"`
	Object   *manifest.Ref     `json:"object,omitempty"`
	Location manifest.Location `json:"location"`
}

type jsonSummary struct {
	Files            int            `json:"files"`
	Objects          int            `json:"objects"`
	Sets             int            `json:"sets"`
	Skipped          int            `json:"skipped"`
	Undeployed       int            `json:"undeployed"`
	Gaps             int            `json:"gaps"`
	LeftToGaps       int            `json:"leftToGaps,omitempty"`
	Unvalidated      int            `json:"unvalidated"`
	UnvalidatedKinds map[string]int `json:"unvalidatedKinds,omitempty"`
	Errors           int            `json:"errors"`
	Warnings         int            `json:"warnings"`
	Suppressed       int            `json:"suppressed"`
	Baselined        int            `json:"baselined,omitempty"`
	InBase           int            `json:"inBase,omitempty"`
	Fixable          int            `json:"fixable,omitempty"`
}

func writeJSON(out io.Writer, report Report) error {
	files := report.CountFiles()
	document := jsonReport{
		Gaps:     make([]jsonGap, len(report.Gaps)),
		Version:  jsonVersion,
		Findings: make([]jsonFinding, len(report.Findings)),
		Summary: jsonSummary{
			Files: files.Checked, Objects: len(report.Objects), Sets: len(report.Sets), Skipped: files.Skipped,
			Undeployed: files.Undeployed, Gaps: len(report.Gaps), LeftToGaps: report.LeftToGaps,
			UnvalidatedKinds: report.Unvalidated,
			Errors:           report.Count(manifest.Error), Warnings: report.Count(manifest.Warning),
			Suppressed: report.Suppressed + report.Baselined, Baselined: report.Baselined, Fixable: len(report.Mends),
		},
	}
	if report.Base != nil {
		document.Summary.InBase = report.Base.Old
	}
	for _, count := range report.Unvalidated {
		document.Summary.Unvalidated += count
	}
	for index, finding := range report.Findings {
		related := make([]jsonRelated, len(finding.Related))
		for position, other := range finding.Related {
			related[position] = jsonRelated{other.Message, placeOf(other.Object, other.Path, other.Location)}
		}
		document.Findings[index] = jsonFinding{
			Rule: finding.Rule, Category: finding.Category, Severity: finding.Severity,
			Message: finding.Text(), Remediation: finding.Remedy,
			jsonPlace: placeOf(finding.Object, finding.Path, finding.Location),
			Related:   related, Sets: append([]string{}, finding.Sets...), Reference: finding.Reference,
			Fixable: report.Mends[&report.Findings[index]] != nil,
		}
		for _, doubt := range finding.Doubts {
			if !slices.Contains(document.Findings[index].Doubts, doubt.Why) {
				document.Findings[index].Doubts = append(document.Findings[index].Doubts, doubt.Why)
			}
		}
	}
	for index, gap := range report.Gaps {
		document.Gaps[index] = jsonGap{gap.Kind, gap.What, placeOf(gap.Object, nil, gap.Location).Object, gap.Location, append([]string{}, gap.Sets...)}
	}
	return encodeJSON(out, document)
}

func placeOf(object *manifest.Object, path manifest.Path, location manifest.Location) jsonPlace {
	place := jsonPlace{Path: path.String(), Location: location}
	if object != nil {
		place.Object = &object.Ref
	}
	return place
}
