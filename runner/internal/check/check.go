// Package check runs the pipeline: it loads the paths, runs the analyzers, and settles their findings.
package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/native"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/rego"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/relations"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/baseline"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/review"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// analyzers are all that a run has. The first gives objects the form in which the others see them.
var analyzers = []*analyze.Analyzer{schema.Analyzer, rego.Analyzer, native.Analyzer, relations.Analyzer, admission.Analyzer}

// Options are the flags and config of a run, merged.
type Options struct {
	Load load.Options
	analyze.Setup

	// CRDPaths and Known are the paths of further schemas, and of objects that exist but are not judged.
	CRDPaths, Known []string
	CRDStore        string

	// LoadOnly runs no rule, so that the findings are those of loading and schemas alone.
	LoadOnly bool
	// Strict makes an error of each gap, and of each fault in what is not deployed.
	Strict bool
	// AdviseFetched gives advice on fetched charts and bases too.
	AdviseFetched bool

	Ignores suppress.Ignores
	// Base, Baseline and Changes may be nil.
	Base     *Base
	Changes  *Changes
	Baseline *baseline.Baseline
}

// Result is the outcome of a run. Its findings and gaps are located, complete and in order.
type Result struct {
	Sets []*manifest.Set
	// Objects lists each judged object once, however many sets share it.
	Objects []*manifest.Object
	Files   []infer.File

	Findings []manifest.Finding
	Gaps     []manifest.Gap
	// Wanted lists what `runner fetch` would get, with repeats.
	Wanted []manifest.Remote
	// Unvalidated counts the objects of each kind that has no schema.
	Unvalidated           map[string]int
	Suppressed, Baselined int
	// LeftToGaps counts the objects that are referred to, are absent, and may be in a gap.
	LeftToGaps int
	// Notes tell of things that make the run less useful than the user may think.
	Notes []string
	// Base is nil for a run without one.
	Base *Comparison

	// side is what a base is compared by: the findings are not yet merged, and nothing is hidden in them.
	side review.Side
}

// FileCounts says what became of the files.
type FileCounts struct {
	// Checked counts the Undeployed ones too.
	Checked, Undeployed, Skipped int
}

// CountFiles counts them.
func (r *Result) CountFiles() (counts FileCounts) {
	for _, file := range r.Files {
		if file.Skipped {
			counts.Skipped++
			continue
		}
		if counts.Checked++; file.Role == infer.Undeployed {
			counts.Undeployed++
		}
	}
	return counts
}

// Run checks the paths. An error means that the run could not be done.
func Run(ctx context.Context, options Options) (*Result, error) {
	var inputs *inputs
	options.Cache = options.Load.Cache
	options.CRDs = func(sets []*manifest.Set) ([]*manifest.Object, error) { return inputs.crdsFor(sets, options) }
	var base *Comparison
	options.Past = func(object *manifest.Object) *manifest.Past { return base.past(object) }
	chosen := analyzers
	if options.LoadOnly {
		chosen = analyzers[:1]
	}
	judge, err := analyze.Plan(options.Setup, chosen...)
	if err != nil {
		return nil, err
	}
	compare := options.Base.start(ctx)
	if inputs, err = loadInputs(ctx, options); err != nil {
		return nil, err
	}
	base = compare(inputs.Sets)
	judged, err := judge(ctx, inputs.Sets)
	if err == nil && base.learnWhatIsRandom(ctx, judged, options.Catalog) {
		judged, err = judge(ctx, inputs.Sets)
	}
	if err != nil {
		return nil, err
	}
	options.Progress.Stage("Locating findings", 0)
	result := &Result{Sets: judged.Sets, Objects: manifest.ObjectsOf(judged.Sets), Files: inputs.Files, Unvalidated: judged.Unvalidated, Notes: judged.Notes, Base: base}
	findings := slices.Concat(inputs.Findings, judged.Findings)
	for i := range inputs.Findings {
		findings[i].Object = cmp.Or(judged.Replaced[findings[i].Object], findings[i].Object)
	}
	result.Gaps = settleGaps(slices.Concat(inputs.Gaps, judged.Gaps), judged, options.Cache)
	result.Wanted = wanted(inputs.Gaps, findings)
	if options.Strict {
		for _, gap := range result.Gaps {
			findings = append(findings, gap.Finding)
		}
	}
	findings, result.LeftToGaps = withoutLeftToGaps(findings, options)
	findings = complete(findings, result.Sets, options)
	findings = append(findings, complete(base.pruned(findings, result), nil, options)...)
	if err := doubtGuesses(ctx, findings, result, judge, options); err != nil {
		return nil, err
	}
	result.sift(findings, options)
	return result, nil
}

// sift keeps the findings that the user has not excused.
func (r *Result) sift(findings []manifest.Finding, options Options) {
	filter := suppress.NewFilter(options.Catalog, options.Settings.Workloads, options.Ignores)
	var kept, suppressed []manifest.Finding
	sift := func(findings []manifest.Finding) {
		for _, finding := range findings {
			if filter.Suppresses(&finding) {
				suppressed = append(suppressed, finding)
			} else {
				kept = append(kept, finding)
			}
		}
	}
	sift(findings)
	if options.Catalog.Rule(suppress.RuleUnused).Enabled {
		sift(complete(filter.Unused(r.Objects), r.Sets, options))
	}
	r.side = review.Side{Sets: r.Sets, Findings: kept, Gaps: r.Gaps}
	r.Notes = append(r.Notes, r.Base.markOld(r.side)...)
	r.Suppressed, r.Findings = len(merge(suppressed)), merge(kept)
	r.hideSecrets()
	if options.Baseline != nil {
		fresh := withoutKnownTargets(options.Baseline.Fresh(r.Findings), r.Findings)
		r.Baselined, r.Findings = len(r.Findings)-len(fresh), fresh
	}
	if options.Changes != nil || r.Base != nil && !options.Base.Whole {
		r.keepWhatChanged(options.Changes)
	}
	r.Findings = oneForEachTarget(r.Findings)
}

// keepWhatChanged keeps the findings that are new since the base, and all those in the changed files.
func (r *Result) keepWhatChanged(changes *Changes) {
	all := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(finding manifest.Finding) bool {
		return (r.Base == nil || finding.InBase) && (changes == nil || !changes.hold(&finding))
	})
	if r.Base != nil {
		r.Base.Old = all - len(r.Findings)
	}
}
