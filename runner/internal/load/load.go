// Package load turns the paths of a run into sets of objects: it finds, renders, parses and cuts.
package load

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/helm"
	"github.com/crosscheck/crosscheck/runner/internal/render/kustomize"
	"github.com/crosscheck/crosscheck/runner/internal/sets"
)

// Options say what to load. Paths are absolute, or relative to the working directory.
type Options struct {
	// Paths are files and folders, and "-" for Stdin.
	Paths []string
	Stdin io.Reader

	// Namespace is for objects that name none.
	Namespace string

	// KubernetesMinor, ValueFiles and SetValues apply to every chart.
	KubernetesMinor       int
	ValueFiles, SetValues []string

	// Sets are named outright, and Charts gives charts their value sets.
	Sets   []sets.Spec
	Charts []helm.Release

	// Ignored, if set, picks the loose files, charts and kustomizations to leave out, by their names in reports.
	Ignored func(file string) bool
}

// Result is all that was loaded.
type Result struct {
	Sets []*manifest.Set

	// Findings tells of the input that could not be loaded.
	Findings []manifest.Finding

	// Files counts the files that were used, and Skipped those that were ignored or hold no manifests.
	Files, Skipped int

	// SkippedNames lists the skipped regular files, in order.
	SkippedNames []string
}

// Run loads the paths. Bad input is a finding; an error means that the run cannot be done.
func Run(ctx context.Context, options Options) (*Result, error) {
	options.Namespace = cmp.Or(options.Namespace, "default")
	if options.Ignored == nil {
		options.Ignored = func(string) bool { return false }
	}
	l := &loader{Options: options, reader: kustomize.NewReader(), values: map[string]bool{}, used: map[string]bool{}, met: map[string]bool{}}
	if err := l.readValues(); err != nil {
		return nil, err
	}
	named, taken, err := l.namedSets(ctx)
	if err != nil {
		return nil, err
	}
	found, err := l.survey(ctx, options.Paths, options.Namespace, taken)
	if err != nil {
		return nil, err
	}
	return l.result(append(named, found.sets()...)), ctx.Err()
}

// loader is the state of one run.
type loader struct {
	Options
	reader *kustomize.Reader

	valueFiles []helm.ValuesFile

	// values holds the real paths of all values files, and releases the config's value sets by the real path of their chart.
	values   map[string]bool
	releases map[string][]release

	findings []manifest.Finding

	// met holds the real paths of the files that were found, and used those that were made use of.
	met, used map[string]bool

	// unnamed counts the skipped files that met does not hold.
	unnamed int
}

// record takes note of what became of some input.
func (l *loader) record(output render.Output) {
	l.findings = append(l.findings, output.Findings...)
	for _, file := range output.Files {
		l.used[file] = true
	}
}

func (l *loader) result(all []*manifest.Set) *Result {
	result := &Result{Files: len(l.used), Skipped: l.unnamed}
	for file := range l.met {
		if !l.used[file] {
			result.Skipped++
			result.SkippedNames = append(result.SkippedNames, find.Name(file))
		}
	}
	slices.Sort(result.SkippedNames)
	// Overlays that share a base, and value sets that share a chart, meet the same mistakes.
	type mistake struct {
		rule, message string
		location      manifest.Location
	}
	reported := map[mistake]bool{}
	for _, finding := range l.findings {
		if key := (mistake{finding.Rule, finding.Message, finding.Location}); !reported[key] {
			reported[key] = true
			result.Findings = append(result.Findings, finding)
		}
	}
	taken := map[string]int{}
	for _, set := range all {
		if len(set.Objects) == 0 {
			continue
		}
		if taken[set.Name]++; taken[set.Name] > 1 {
			set.Name = fmt.Sprintf("%s (%d)", set.Name, taken[set.Name])
		}
		result.Sets = append(result.Sets, set)
	}
	return result
}
