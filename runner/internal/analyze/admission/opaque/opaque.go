// Package opaque knows the policies that cannot be run offline, and which requests they may change.
package opaque

import (
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/gatekeeper"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Policies are those of one set.
type Policies struct {
	*cluster.Cluster
	mutators []mutator
	// Gaps has one for each, save for webhooks, whose code is no part of the repository.
	Gaps []manifest.Gap
}

type mutator struct {
	object  *manifest.Object
	matches func(*cluster.Request) bool
}

// Load finds them.
func Load(c *cluster.Cluster) *Policies {
	p := &Policies{Cluster: c}
	for _, object := range c.Objects {
		switch group := object.Group(); {
		case group == admissionv1.GroupName && object.Kind == "MutatingWebhookConfiguration":
			p.addWebhooks(object)
		case group == admissionv1.GroupName && object.Kind == "MutatingAdmissionPolicyBinding":
			p.addBinding(object)
		case group == "mutations.gatekeeper.sh":
			p.addGatekeeper(object)
		case group == "kyverno.io" && (object.Kind == "ClusterPolicy" || object.Kind == "Policy"), group == "policies.kyverno.io" && isKyvernoCEL(object.Kind):
			p.addKyverno(object)
		}
	}
	return p
}

// Doubts names the first mutator that may change a request, or one that it comes of.
func (p *Policies) Doubts(request *cluster.Request) []string {
	for ; request != nil; request = request.Parent {
		for _, each := range p.mutators {
			if each.matches(request) {
				return []string{fmt.Sprintf("%s, which cannot be run offline, may change it first", each.object.Ref)}
			}
		}
	}
	return nil
}

// MayMutate reports whether the set has any mutator.
func (p *Policies) MayMutate() bool {
	return len(p.mutators) > 0
}

// addMatching adds a mutator for the requests that all the lists of resources take.
func (p *Policies) addMatching(object *manifest.Object, all ...*admissionv1.MatchResources) {
	var matchers []*cluster.Matcher
	for _, each := range all {
		matchers = append(matchers, cluster.NewMatcher(each))
	}
	p.mutators = append(p.mutators, mutator{object, func(request *cluster.Request) bool {
		return !slices.ContainsFunc(matchers, func(matcher *cluster.Matcher) bool {
			_, matches := p.Matches(matcher, request)
			return !matches
		})
	}})
}

func (p *Policies) addWebhooks(object *manifest.Object) {
	for _, webhook := range cluster.Stored[admissionv1.MutatingWebhookConfiguration](p.Cluster, object).Webhooks {
		p.addMatching(object, cluster.WebhookResources(webhook.Rules, webhook.NamespaceSelector, webhook.ObjectSelector, webhook.MatchPolicy))
	}
}

func (p *Policies) addBinding(binding *manifest.Object) {
	policy := p.Find(admissionv1.GroupName, "MutatingAdmissionPolicy", "", binding.Text("spec", "policyName"))
	if policy == nil {
		policy = binding
	}
	p.Gaps = append(p.Gaps, cluster.Gap(policy, nil, "mutations are not applied"))
	p.addMatching(policy, resourcesAt(policy, "matchConstraints"), resourcesAt(binding, "matchResources"))
}

func resourcesAt(object *manifest.Object, field string) *admissionv1.MatchResources {
	return cluster.Decode[admissionv1.MatchResources](manifest.Map(object.Decoded, "spec", field))
}

func (p *Policies) addGatekeeper(object *manifest.Object) {
	p.Gaps = append(p.Gaps, cluster.Gap(object, nil, "mutations are not applied"))
	match, targets := gatekeeper.NewMatch(object), manifest.List(object.Decoded, "spec", "applyTo")
	p.mutators = append(p.mutators, mutator{object, func(request *cluster.Request) bool {
		_, matches := match.Matches(p.Cluster, request)
		return matches && (len(targets) == 0 || slices.ContainsFunc(targets, func(target any) bool {
			return slices.Contains(manifest.Texts(target, "kinds"), request.Kind.Kind)
		}))
	}})
}
