// Package celpolicy runs ValidatingAdmissionPolicies, on the API server's own CEL libraries.
package celpolicy

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const rule = "validating-policy"

// Policies are those of one set that have a binding.
type Policies struct {
	*cluster.Cluster
	bindings []*binding
	// Gaps grows as requests meet what cannot be run.
	Gaps []manifest.Gap
}

type binding struct {
	object, policyObject *manifest.Object
	admissionv1.ValidatingAdmissionPolicyBindingSpec
	paramKind *admissionv1.ParamKind
	// program compiles when first asked.
	program            func() (*Program, error)
	constraints, match *cluster.Matcher
	// generated keeps the answer of mayBeGenerated.
	generated *bool
}

// Load finds the policies of a set.
func Load(c *cluster.Cluster, compiler *Compiler) *Policies {
	policies := &Policies{Cluster: c}
	for _, object := range c.List(admissionv1.GroupName, "ValidatingAdmissionPolicyBinding", "") {
		spec := cluster.Stored[admissionv1.ValidatingAdmissionPolicyBinding](c, object).Spec
		policyObject := c.Find(admissionv1.GroupName, "ValidatingAdmissionPolicy", "", spec.PolicyName)
		if policyObject == nil {
			policies.Gaps = append(policies.Gaps, cluster.Gap(object, manifest.Path{"spec", "policyName"}, fmt.Sprintf("its policy %q is not in the set", spec.PolicyName)))
			continue
		}
		// The server refuses a policy without rules.
		if policy := cluster.Stored[admissionv1.ValidatingAdmissionPolicy](c, policyObject).Spec; policy.MatchConstraints != nil && len(policy.MatchConstraints.ResourceRules) > 0 {
			policies.bindings = append(policies.bindings, &binding{
				object, policyObject, spec, policy.ParamKind, sync.OnceValues(func() (*Program, error) { return compiler.Compile(policy) }),
				cluster.NewMatcher(policy.MatchConstraints), cluster.NewMatcher(spec.MatchResources), nil,
			})
		}
	}
	return policies
}

// Empty reports whether there is nothing to run.
func (p *Policies) Empty() bool {
	return len(p.bindings) == 0
}

// Judge takes the requests that come of one object. What a binding refuses is not made, so each stops at its first refusal.
func (p *Policies) Judge(ctx context.Context, requests []*cluster.Request) (refusals []cluster.Refusal) {
	if source := requests[0].Source; source.Group() == admissionv1.GroupName && strings.Contains(source.Kind, "AdmissionPolicy") {
		return nil // no policy can lock the others in
	}
	for _, each := range p.bindings {
		refusals = append(refusals, cluster.FirstRefused(requests, func(request *cluster.Request) []cluster.Refusal { return p.judge(ctx, each, request) })...)
	}
	return refusals
}

func (p *Policies) judge(ctx context.Context, b *binding, request *cluster.Request) (refusals []cluster.Refusal) {
	match, matches := p.Matches(b.constraints, request)
	if !matches {
		return nil
	}
	narrowed, matches := p.Matches(b.match, request)
	if !matches {
		return nil
	}
	program, err := b.program()
	if err != nil {
		// Where the policy is judged, that is an error of its own.
		if !p.Judges(b.policyObject) {
			p.note(cluster.Gap(b.policyObject, manifest.Path{"spec"}, "an expression does not compile"))
		}
		return nil
	}
	if program.NeedsUser != nil {
		p.note(cluster.Gap(b.policyObject, manifest.Path{"spec"}.Child(program.NeedsUser...), "an expression needs the requesting user"))
	}
	params, failure := p.paramsFor(b, request)
	if failure != nil && !program.IgnoresFailure() {
		refusals = append(refusals, b.refuse(request, *failure, nil))
	}
	for _, param := range params {
		for _, failure := range program.Evaluate(ctx, p.Cluster, Input{request, match.Version, p.stored(param)}) {
			if param != nil {
				failure.Doubts = slices.Concat(failure.Doubts, program.Words.Vague(param))
			}
			if failure.Denies || slices.Contains(b.ValidationActions, admissionv1.Deny) || slices.Contains(b.ValidationActions, admissionv1.Warn) {
				refusals = append(refusals, b.refuse(request, failure, param))
			}
		}
	}
	for i := range refusals {
		refusals[i] = refusals[i].Unless(slices.Concat(match.Doubts, narrowed.Doubts)...)
		if source := request.Source; source.Namespace == "" || b.paramKind != nil && source.Kind == b.paramKind.Kind {
			refusals[i] = refusals[i].Unless(cluster.Precedes(request, b.object)...)
		}
	}
	return refusals
}

func (b *binding) refuse(request *cluster.Request, failure Failure, param *manifest.Object) cluster.Refusal {
	verb, severity := "refuses", manifest.Error
	if !failure.Denies && !slices.Contains(b.ValidationActions, admissionv1.Deny) {
		verb, severity = "warns about", manifest.Warning
	}
	message := cluster.Quote(failure.Message, request.Source, param)
	refusal := request.Refuse(rule, failure.Field, "ValidatingAdmissionPolicy %q %s %s: %s", b.PolicyName, verb, request.Subject(), message)
	refusal.Severity = severity
	refusal = refusal.By("the policy", b.policyObject, manifest.Path{"spec"}.Child(failure.At...)).By("its binding", b.object, nil)
	if param != nil {
		refusal.Related = append(refusal.Related, manifest.Related{Message: "its parameters", Object: param})
	}
	return refusal.Unless(failure.Doubts...)
}

func (p *Policies) note(gap manifest.Gap) {
	if !slices.ContainsFunc(p.Gaps, func(noted manifest.Gap) bool { return noted.What == gap.What }) {
		p.Gaps = append(p.Gaps, gap)
	}
}
