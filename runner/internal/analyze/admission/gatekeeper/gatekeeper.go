// Package gatekeeper runs Gatekeeper's constraints, with the set as their inventory.
package gatekeeper

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	plugin "k8s.io/apiserver/pkg/admission/plugin/cel"

	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/celpolicy"
	"github.com/crosscheck/crosscheck/runner/internal/analyze/admission/cluster"
	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/engine"
	"github.com/crosscheck/crosscheck/runner/internal/kube/defaults"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const rule = "gatekeeper-constraint"

// Constraints are those of one set that the webhook enforces.
type Constraints struct {
	*cluster.Cluster
	constraints []*constraint
	// excluded are the patterns of the namespaces that Gatekeeper leaves alone.
	excluded []string
	// webhook is nil unless the set has the configuration of Gatekeeper's.
	webhook   *cluster.Matcher
	inventory func() *engine.Inventory
	// Gaps grows as requests meet what cannot be run.
	Gaps []manifest.Gap
}

type constraint struct {
	object, template *manifest.Object
	match            Match
	denies           bool
	parameters       map[string]any
	// code compiles when first asked.
	code   func() (*code, error)
	broken bool
}

// Load finds the constraints of a set.
func Load(c *cluster.Cluster, compiler *Compiler, rules *catalog.Catalog) *Constraints {
	g := &Constraints{Cluster: c, inventory: sync.OnceValue(func() *engine.Inventory {
		return engine.NewInventory(c.Set, func(object *manifest.Object) map[string]any { return defaults.Of(object, c.Settings.KubernetesMinor) })
	})}
	for _, object := range c.Objects {
		if object.Is("config.gatekeeper.sh", "Config") && object.Name == "config" {
			g.excluded = excludedBy(object)
		}
		if object.Is(admissionv1.GroupName, "ValidatingWebhookConfiguration") {
			g.webhook = cmp.Or(webhookIn(c, object), g.webhook)
		}
		if object.Group() != "constraints.gatekeeper.sh" {
			continue
		}
		actions := actionsOf(object)
		denies := slices.Contains(actions, "deny")
		if !denies && !slices.Contains(actions, "warn") || repeatsARule(object, denies, rules) {
			continue
		}
		template := c.Find("templates.gatekeeper.sh", "ConstraintTemplate", "", strings.ToLower(object.Kind))
		if template == nil {
			g.Gaps = append(g.Gaps, cluster.Gap(object, manifest.Path{"kind"}, "its ConstraintTemplate is not in the set"))
			continue
		}
		g.constraints = append(g.constraints, &constraint{
			object: object, template: template, match: NewMatch(object), denies: denies, parameters: parametersOf(object, template),
			code: sync.OnceValues(func() (*code, error) { return compiler.compile(template) }),
		})
	}
	return g
}

// actionsOf lists what a constraint does at admission.
func actionsOf(object *manifest.Object) (actions []string) {
	if action := cmp.Or(object.Text("spec", "enforcementAction"), "deny"); action != "scoped" {
		return []string{action}
	}
	for _, scoped := range manifest.List(object.Decoded, "spec", "scopedEnforcementActions") {
		for _, point := range manifest.List(scoped, "enforcementPoints") {
			if slices.Contains([]string{"*", "validation.gatekeeper.sh", "vap.k8s.io"}, manifest.Text(point, "name")) {
				actions = append(actions, manifest.Text(scoped, "action"))
			}
		}
	}
	return actions
}

// repeatsARule is true for a constraint of `runner export gatekeeper`, unless it denies and its rule is not part of this run.
func repeatsARule(object *manifest.Object, denies bool, rules *catalog.Catalog) bool {
	if !strings.HasPrefix(object.Kind, "Crosscheck") {
		return false
	}
	own := rules.Rule(object.Name)
	return !denies || own != nil && own.Enabled
}

// Empty reports whether there is nothing to run.
func (g *Constraints) Empty() bool {
	return len(g.constraints) == 0
}

// Judge takes the requests that come of one object. What a constraint refuses is not made, so each stops at its first refusal.
func (g *Constraints) Judge(ctx context.Context, requests []*cluster.Request) (refusals []cluster.Refusal) {
	if g.Empty() || g.exempt(requests[0]) {
		return nil
	}
	for _, each := range g.constraints {
		refusals = append(refusals, cluster.FirstRefused(requests, func(request *cluster.Request) []cluster.Refusal { return g.judge(ctx, each, request) })...)
	}
	return refusals
}

func (g *Constraints) judge(ctx context.Context, c *constraint, request *cluster.Request) (refusals []cluster.Refusal) {
	doubts, matches := c.match.Matches(g.Cluster, request)
	if !matches || c.broken || request.Source == c.object || request.Source == c.template {
		return nil
	}
	if g.webhook != nil {
		if _, asked := g.Matches(g.webhook, request); !asked {
			return nil
		}
	}
	code, err := c.code()
	var failures []celpolicy.Failure
	if err == nil {
		failures, err = g.evaluate(ctx, c, code, request)
	}
	if c.broken = err != nil; c.broken {
		g.Gaps = append(g.Gaps, cluster.Gap(c.template, manifest.Path{"spec", "targets"}, cluster.Quote(err.Error(), request.Source)))
	}
	verb, severity := "refuses", manifest.Error
	if !c.denies {
		verb, severity = "warns about", manifest.Warning
	}
	for _, failure := range failures {
		read := []*manifest.Object{request.Source}
		if code.words["inventory"] && code.words["Secret"] {
			read = g.Objects
		}
		refusal := request.Refuse(rule, failure.Field, "%s %q %s %s: %s", c.object.Kind, c.object.Name, verb, request.Subject(), cluster.Quote(failure.Message, read...))
		refusal.Severity = severity
		refusal = refusal.By("the constraint", c.object, nil).By("its template", c.template, code.path)
		refusal = refusal.Unless(slices.Concat(doubts, failure.Doubts, code.words.Vague(c.object))...)
		if request.Source.Namespace == "" {
			refusal = refusal.Unless(cluster.Precedes(request, c.object)...)
		}
		refusals = append(refusals, refusal)
	}
	return refusals
}

func (g *Constraints) evaluate(ctx context.Context, c *constraint, code *code, request *cluster.Request) ([]celpolicy.Failure, error) {
	if code.cel != nil {
		if code.cel.NeedsUser != nil {
			return nil, errNeedsUser
		}
		params := c.object.Decoded
		if c.parameters != nil {
			params = manifest.Path{"spec", "parameters"}.With(params, c.parameters).(map[string]any)
		}
		return code.cel.Evaluate(ctx, g.Cluster, celpolicy.Input{Request: request, Version: request.Kind.Version, Params: &unstructured.Unstructured{Object: params}}), nil
	}
	var inventory *engine.Inventory
	if code.words["inventory"] {
		inventory = g.inventory()
	}
	review, doubts := g.review(request, code.words)
	messages, err := code.rego.Violations(ctx, review, c.parameters, inventory)
	if err != nil {
		return nil, fmt.Errorf("its Rego fails on %s: %w", request.Source.Ref, err)
	}
	if inventory != nil && !g.Set.Complete() {
		doubts = append(doubts, "the policy reads other objects, and a part of the set is not seen")
	}
	failures := make([]celpolicy.Failure, len(messages))
	for i, message := range messages {
		failures[i] = celpolicy.Failure{Message: message, Doubts: slices.Concat(doubts, code.words.Doubts(request))}
	}
	return failures, nil
}

// review returns a template's input.review, and the doubts about what code with these words reads of Namespaces.
func (g *Constraints) review(request *cluster.Request, words cluster.Words) (review map[string]any, doubts []string) {
	version := request.Kind.Version
	review = defaults.Value(plugin.CreateAdmissionRequest(request.Attributes(version), metav1.GroupVersionResource(request.Resource.WithVersion(version)), metav1.GroupVersionKind(request.Kind)))
	review["object"] = request.Value()
	if name := request.Object.GetNamespace(); name != "" {
		namespace, known := g.Namespace(name)
		if review["namespaceObject"] = defaults.Value(namespace); !known && (words["namespaceObject"] || words["inventory"] && words["Namespace"]) {
			doubts = append(doubts, cluster.NamespaceDoubt(name))
		}
	}
	return review, doubts
}
