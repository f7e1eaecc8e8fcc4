// Package admission is the analyzer that holds each object to the admission policies of its own set.
package admission

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/analyze"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/celpolicy"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/gatekeeper"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/opaque"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/plugins"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/schema"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// rulePodSecurity is written in Rego, and has only its doubts from here.
const rulePodSecurity = "pod-security-enforce"

// Analyzer runs the server's own plugins, ValidatingAdmissionPolicies and Gatekeeper's constraints.
var Analyzer = &analyze.Analyzer{
	Rules: func(rule *catalog.Rule) bool {
		return rule.Category == "admission" && rule.Style == catalog.Native || rule.ID == rulePodSecurity
	},
	Requires: []*analyze.Analyzer{schema.Analyzer},
	Prepare: func(setup analyze.Setup, rules []*catalog.Rule) (analyze.Run, error) {
		judge := &judge{Setup: setup, judging: slices.ContainsFunc(rules, func(rule *catalog.Rule) bool { return rule.ID != rulePodSecurity })}
		judge.templates.CEL = &judge.programs
		return judge.run, nil
	},
}

type judge struct {
	analyze.Setup
	// judging is false when the whole category is off, and then no policy is a gap either.
	judging   bool
	programs  celpolicy.Compiler
	templates gatekeeper.Compiler
}

// verdicts are those on one set.
type verdicts struct {
	opaque   *opaque.Policies
	findings []manifest.Finding
	gaps     []manifest.Gap
}

func (j *judge) run(ctx context.Context, sets []*manifest.Set) (result analyze.Result, err error) {
	bySet := map[string]*opaque.Policies{}
	for i, each := range parallel.Map(sets, func(set *manifest.Set) verdicts { return j.judgeSet(ctx, set) }) {
		for _, finding := range each.findings {
			finding.Sets = []string{sets[i].Name}
			result.Findings = append(result.Findings, finding)
		}
		for _, gap := range each.gaps {
			if gap.Sets = []string{sets[i].Name}; !gap.Object.Delivery.IsUndeployed() {
				result.Gaps = append(result.Gaps, gap)
			}
		}
		bySet[sets[i].Name] = each.opaque
	}
	result.Revise = func(finding *manifest.Finding) {
		if finding.Rule == rulePodSecurity && len(finding.Sets) > 0 && bySet[finding.Sets[0]] != nil {
			doubtPods(finding, bySet[finding.Sets[0]])
		}
	}
	return result, ctx.Err()
}

// doubtPods gives a Pod Security finding the doubts that the other refusals get.
func doubtPods(finding *manifest.Finding, policies *opaque.Policies) {
	reasons := policies.OutOfForce(finding)
	if policies.MayMutate() {
		for _, request := range policies.Requests(finding.Object) {
			if request.Sent != nil {
				reasons = append(reasons, policies.Doubts(request)...)
			}
		}
	}
	isUnset := finding.Path.Lookup(finding.Object.Decoded) == nil || slices.Contains(finding.Path, any("drop"))
	if isUnset && slices.Contains(finding.Path, any("securityContext")) && policies.IsOpenShift() {
		reasons = append(reasons, cluster.OpenShiftDoubt)
	}
	*finding = cluster.Refusal{Finding: *finding}.Unless(reasons...).Finding
}

func (j *judge) judgeSet(ctx context.Context, set *manifest.Set) (found verdicts) {
	c := cluster.New(set, j.Settings)
	if found.opaque = opaque.Load(c); !j.judging {
		return found
	}
	policies, constraints := celpolicy.Load(c, &j.programs), gatekeeper.Load(c, &j.templates, j.Catalog)
	var refusals []cluster.Refusal
	var counted []*cluster.Request
	judgeObject := func(object *manifest.Object) {
		defer func() {
			if cause := recover(); cause != nil {
				found.findings = append(found.findings, manifest.Finding{Rule: engine.RuleEvaluationError, Object: object, Message: fmt.Sprintf("the admission check failed: %v", cause)})
			}
		}()
		requests := c.Requests(object)
		if plugins.HasQuota(c, object.Namespace) {
			counted = append(counted, requests...)
		}
		if !c.Judges(object) {
			return
		}
		for _, request := range requests {
			refusals = append(refusals, plugins.Judge(c, request)...)
		}
		refusals = append(append(refusals, policies.Judge(ctx, requests)...), constraints.Judge(ctx, requests)...)
	}
	everything := !policies.Empty() || !constraints.Empty()
	for _, object := range c.Objects {
		if ctx.Err() == nil && (plugins.HasQuota(c, object.Namespace) || c.Judges(object) && (everything || plugins.MayRefuse(c, object))) {
			judgeObject(object)
		}
	}
	for _, refusal := range append(refusals, plugins.Totals(c, counted)...) {
		found.findings = append(found.findings, refusal.Unless(found.opaque.Doubts(refusal.Request)...).Unless(c.OutOfForce(&refusal.Finding)...).Finding)
	}
	found.gaps = slices.Concat(found.opaque.Gaps, policies.Gaps, constraints.Gaps)
	return found
}
