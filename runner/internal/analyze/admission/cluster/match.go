package cluster

import (
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/predicates/rules"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Match is how a policy applies to a request.
type Match struct {
	// Version is the one in which the policy gets the object.
	Version string
	// Doubts are the reasons why it may not apply.
	Doubts []string
}

// Selector is a label selector that is ready for use.
type Selector struct {
	labels.Selector
	// byName says that it reads no label but a Namespace's name.
	byName bool
}

// NewSelector selects all for nil, and nothing for a selector that is not valid.
func NewSelector(written *metav1.LabelSelector) Selector {
	selector, err := metav1.LabelSelectorAsSelector(orEmpty(written))
	if err != nil {
		selector = labels.Nothing()
	}
	requirements, _ := selector.Requirements()
	return Selector{selector, !slices.ContainsFunc(requirements, func(each labels.Requirement) bool { return each.Key() != corev1.LabelMetadataName })}
}

// SelectsNamespace reports whether a selector may take the namespace of a request, with the doubt if it is not certain.
// Every selector takes a cluster-scoped object that is not a Namespace.
func (c *Cluster) SelectsNamespace(selector Selector, request *Request) (doubts []string, selected bool) {
	if request.Namespace() == "" || selector.Empty() {
		return nil, true
	}
	namespace, known := c.Namespace(request.Namespace())
	if known || selector.byName {
		return nil, selector.Matches(labels.Set(namespace.Labels))
	}
	// One that a deployer creates most likely has no other label.
	created := c.Find("", "Namespace", "", namespace.Name) != nil
	requirements, _ := selector.Requirements()
	for _, each := range requirements {
		if (created || each.Key() == corev1.LabelMetadataName) && !each.Matches(labels.Set(namespace.Labels)) {
			return nil, false
		}
	}
	return []string{NamespaceDoubt(namespace.Name)}, true
}

// NamespaceDoubt is the doubt about a policy that reads a Namespace which is not at hand.
func NamespaceDoubt(name string) string {
	return fmt.Sprintf("the policy depends on Namespace %q, which is not in the set", name)
}

// Matcher picks requests as the matchResources of an admission policy do.
type Matcher struct {
	admissionv1.MatchResources
	namespaces, objects Selector
}

// NewMatcher takes every request for nil.
func NewMatcher(written *admissionv1.MatchResources) *Matcher {
	if written == nil {
		written = &admissionv1.MatchResources{}
	}
	return &Matcher{*written, NewSelector(written.NamespaceSelector), NewSelector(written.ObjectSelector)}
}

// WebhookResources spells what a webhook takes as an admission policy would.
func WebhookResources(rules []admissionv1.RuleWithOperations, namespaces, objects *metav1.LabelSelector, policy *admissionv1.MatchPolicyType) *admissionv1.MatchResources {
	// An empty rule takes nothing, as a webhook without rules does.
	match := &admissionv1.MatchResources{NamespaceSelector: namespaces, ObjectSelector: objects, MatchPolicy: policy, ResourceRules: make([]admissionv1.NamedRuleWithOperations, 1)}
	for _, rule := range rules {
		match.ResourceRules = append(match.ResourceRules, admissionv1.NamedRuleWithOperations{RuleWithOperations: rule})
	}
	return match
}

// Matches reports whether the matcher may take a request.
func (c *Cluster) Matches(matcher *Matcher, request *Request) (match Match, matches bool) {
	versions := []string{request.Kind.Version}
	if matcher.MatchPolicy == nil || *matcher.MatchPolicy != admissionv1.Exact {
		versions = append(versions, c.otherVersions(request)...)
	}
	match.Version = request.Kind.Version
	if len(matcher.ResourceRules) > 0 {
		match.Version = versionTaken(matcher.ResourceRules, request, versions)
	}
	if match.Version == "" || versionTaken(matcher.ExcludeResourceRules, request, versions) != "" || !matcher.objects.Matches(labels.Set(request.Object.GetLabels())) {
		return match, false
	}
	match.Doubts, matches = c.SelectsNamespace(matcher.namespaces, request)
	return match, matches
}

// versionTaken returns the first of the versions in which a rule takes the request, or "".
func versionTaken(list []admissionv1.NamedRuleWithOperations, request *Request, versions []string) string {
	for _, version := range versions {
		for _, rule := range list {
			matcher := rules.Matcher{Rule: rule.RuleWithOperations, Attr: request.Attributes(version)}
			if matcher.Matches() && (len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, request.Object.GetName())) {
				return version
			}
		}
	}
	return ""
}

// otherVersions lists those in which a stock server also serves the requested kind.
func (c *Cluster) otherVersions(request *Request) (names []string) {
	if kind := builtin.Find(request.Kind.GroupKind()); kind != nil {
		for _, version := range kind.Versions {
			if stable := !strings.Contains(version.Name, "alpha") && !strings.Contains(version.Name, "beta"); stable && version.Introduced <= c.Settings.KubernetesMinor {
				names = append(names, version.Name)
			}
		}
	} else if own := request.Source.Schema; own != nil {
		for _, version := range manifest.List(own.Definition().Value, "spec", "versions") {
			if manifest.IsTrue(version, "served") {
				names = append(names, manifest.Text(version, "name"))
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == request.Kind.Version })
}

// ConversionDoubts says why Request.As may be wrong for a policy with these words.
func (w Words) ConversionDoubts(request *Request, version string) []string {
	differs := w["metrics"] || w["behavior"] || w["targetCPUUtilizationPercentage"] || w["annotations"] // only an autoscaler has two stable versions
	if own := request.Source.Schema; own != nil {
		differs = own.Definition().Text("spec", "conversion", "strategy") == "Webhook"
	}
	if version == request.Kind.Version || !differs {
		return nil
	}
	return []string{fmt.Sprintf("the policy gets the object as %s, to which it was not converted", version)}
}

// Precedes says why a policy may not yet be in force when an object is created: those that others need come first if they are written first.
func Precedes(request *Request, policy *manifest.Object) []string {
	if request.Parent != nil || request.Source.Origin == nil || policy.Origin == nil {
		return nil
	}
	if own, other := request.Source.Origin.Locate(nil), policy.Origin.Locate(nil); own.File != other.File || own.Line > other.Line {
		return nil
	}
	return []string{"it is created before the policy, which refuses only later changes to it"}
}
