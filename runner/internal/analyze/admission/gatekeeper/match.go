package gatekeeper

import (
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Match is the spec.match of a constraint or a mutator.
type Match struct {
	written             map[string]any
	namespaces, objects cluster.Selector
}

// NewMatch reads an object's.
func NewMatch(object *manifest.Object) Match {
	written := manifest.Map(object.Decoded, "spec", "match")
	selector := func(field string) cluster.Selector {
		return cluster.NewSelector(cluster.Decode[metav1.LabelSelector](manifest.Map(written, field)))
	}
	return Match{written, selector("namespaceSelector"), selector("labelSelector")}
}

// Matches reports whether it may take a request, with the reasons why it may not.
func (m Match) Matches(c *cluster.Cluster, request *cluster.Request) (doubts []string, matches bool) {
	kinds, namespace, name := manifest.List(m.written, "kinds"), request.Namespace(), manifest.Text(m.written, "name")
	namespaces, scope := manifest.Texts(m.written, "namespaces"), manifest.Text(m.written, "scope")
	namespaced := request.Object.GetNamespace() != ""
	switch {
	case len(kinds) > 0 && !slices.ContainsFunc(kinds, func(entry any) bool {
		return includes(manifest.Texts(entry, "kinds"), request.Kind.Kind) && includes(manifest.Texts(entry, "apiGroups"), request.Kind.Group)
	}):
	case scope == "Cluster" && namespaced, scope == "Namespaced" && !namespaced:
	case namespace != "" && (len(namespaces) > 0 && !anyGlob(namespaces, namespace) || anyGlob(manifest.Texts(m.written, "excludedNamespaces"), namespace)):
	case name != "" && !anyGlob([]string{name}, request.Object.GetName()):
	case !m.objects.Matches(labels.Set(request.Object.GetLabels())):
	// Only an ExpansionTemplate gives Gatekeeper objects that it counts as generated.
	case manifest.Text(m.written, "source") == "Generated" && (request.Parent == nil || len(c.List("expansion.gatekeeper.sh", "ExpansionTemplate", "")) == 0):
	default:
		return c.SelectsNamespace(m.namespaces, request)
	}
	return nil, false
}

func includes(list []string, wanted string) bool {
	return len(list) == 0 || slices.Contains(list, "*") || slices.Contains(list, wanted)
}

// anyGlob takes a star at either end of a pattern, as Gatekeeper does.
func anyGlob(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		rest, anyStart := strings.CutPrefix(pattern, "*")
		switch rest, anyEnd := strings.CutSuffix(rest, "*"); {
		case anyStart && anyEnd:
			return strings.Contains(name, rest)
		case anyStart:
			return strings.HasSuffix(name, rest)
		case anyEnd:
			return strings.HasPrefix(name, rest)
		default:
			return name == rest
		}
	})
}

// exempt reports whether Gatekeeper's webhook is never asked about a request.
func (g *Constraints) exempt(request *cluster.Request) bool {
	if request.Kind.Group == "admissionregistration.k8s.io" {
		return true
	}
	if request.Namespace() == "" {
		return false
	}
	namespace, _ := g.Namespace(request.Namespace())
	_, ignored := namespace.Labels["admission.gatekeeper.sh/ignore"]
	return ignored || namespace.Name == "gatekeeper-system" || anyGlob(g.excluded, namespace.Name)
}

// webhookIn returns what picks the requests for Gatekeeper's webhook, or nil if the configuration is of others.
func webhookIn(c *cluster.Cluster, configuration *manifest.Object) *cluster.Matcher {
	for _, webhook := range cluster.Stored[admissionv1.ValidatingWebhookConfiguration](c, configuration).Webhooks {
		if webhook.Name == "validation.gatekeeper.sh" {
			return cluster.NewMatcher(cluster.WebhookResources(webhook.Rules, webhook.NamespaceSelector, webhook.ObjectSelector, webhook.MatchPolicy))
		}
	}
	return nil
}

// excludedBy lists the namespaces that Gatekeeper's Config keeps from the webhook.
func excludedBy(config *manifest.Object) (patterns []string) {
	for _, entry := range manifest.List(config.Decoded, "spec", "match") {
		if processes := manifest.Texts(entry, "processes"); slices.Contains(processes, "*") || slices.Contains(processes, "webhook") {
			patterns = append(patterns, manifest.Texts(entry, "excludedNamespaces")...)
		}
	}
	return patterns
}
