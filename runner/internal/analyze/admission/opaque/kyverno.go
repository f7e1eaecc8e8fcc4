package opaque

import (
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func isKyvernoCEL(kind string) bool {
	return slices.Contains([]string{"ValidatingPolicy", "ImageValidatingPolicy", "MutatingPolicy", "GeneratingPolicy"}, strings.TrimPrefix(kind, "Namespaced"))
}

func (p *Policies) addKyverno(policy *manifest.Object) {
	p.Gaps = append(p.Gaps, cluster.Gap(policy, nil, "Kyverno's policies need Kyverno"))
	if strings.HasSuffix(policy.Kind, "MutatingPolicy") {
		p.addMatching(policy, resourcesAt(policy, "matchConstraints"))
	}
	for _, rule := range manifest.List(policy.Decoded, "spec", "rules") {
		mutates := manifest.Map(rule, "mutate") != nil || len(manifest.List(rule, "verifyImages")) > 0
		// A LimitRange that is made for each namespace changes Pods too.
		givesDefaults := manifest.Text(rule, "generate", "kind") == "LimitRange"
		if !mutates && !givesDefaults {
			continue
		}
		p.mutators = append(p.mutators, mutator{policy, func(request *cluster.Request) bool {
			if givesDefaults {
				return request.Sent != nil
			}
			return (policy.Kind != "Policy" || policy.Namespace == request.Namespace()) && p.kyvernoMatches(manifest.Map(rule, "match"), request)
		}})
	}
}

// kyvernoMatches errs towards a match: it reads no exclusions, preconditions or subjects.
func (p *Policies) kyvernoMatches(match map[string]any, request *cluster.Request) bool {
	takes := func(filter any) bool { return p.kyvernoTakes(manifest.Map(filter, "resources"), request) }
	if alternatives := manifest.List(match, "any"); len(alternatives) > 0 {
		return slices.ContainsFunc(alternatives, takes)
	}
	return takes(match) && !slices.ContainsFunc(manifest.List(match, "all"), func(filter any) bool { return !takes(filter) })
}

func (p *Policies) kyvernoTakes(resources map[string]any, request *cluster.Request) bool {
	allows := func(patterns []string, name string) bool {
		return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
			matches, _ := path.Match(pattern, name)
			return matches
		})
	}
	// A kind may come with its group, version or subresource.
	kinds := strings.FieldsFunc(strings.Join(manifest.Texts(resources, "kinds"), "/"), func(char rune) bool { return char == '/' })
	if !allows(kinds, request.Kind.Kind) || request.Namespace() != "" && !allows(manifest.Texts(resources, "namespaces"), request.Namespace()) {
		return false
	}
	// Kyverno's selectors may hold wildcards, and those that do are taken to match.
	selectorAt := func(field string) cluster.Selector {
		written := cluster.Decode[metav1.LabelSelector](manifest.Map(resources, field))
		if _, err := metav1.LabelSelectorAsSelector(written); err != nil {
			written = nil
		}
		return cluster.NewSelector(written)
	}
	_, selected := p.SelectsNamespace(selectorAt("namespaceSelector"), request)
	// A rule for Pods is also applied to their workloads, whose labels it then reads.
	for each := request; selected && each != nil; each = each.Parent {
		if selectorAt("selector").Matches(labels.Set(each.Object.GetLabels())) {
			return true
		}
	}
	return false
}
