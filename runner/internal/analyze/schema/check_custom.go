package schema

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/kube/update"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// exactPodTemplates are the kinds whose template is known to be Kubernetes' own type. Others may extend it.
var exactPodTemplates = []k8sschema.GroupKind{
	{Group: "argoproj.io", Kind: "Rollout"},
	{Group: "apps.openshift.io", Kind: "DeploymentConfig"},
	{Kind: "DeploymentConfig"},
}

// checkCustom handles every kind that is not built in.
func (s *stage) checkCustom(ctx context.Context, t *task) {
	object := t.object
	definitions := s.crds.Find(object, object.Version(), t.sets)
	if len(definitions) == 0 {
		s.checkUndefined(ctx, t)
		return
	}
	if object.Namespaced = !definitions[0].ClusterScoped; !object.Namespaced {
		object.Namespace = ""
	}
	// Where sets disagree on the CRD, any of them may be the cluster's, so one that accepts the object settles it.
	first := *t
	s.checkDefined(ctx, t, definitions[0])
	decoded, schema := object.Decoded, object.Schema
	for _, other := range definitions[1:] {
		if !slices.ContainsFunc(t.findings, isRefusal) {
			break
		}
		attempt := first
		if s.checkDefined(ctx, &attempt, other); !slices.ContainsFunc(attempt.findings, isRefusal) {
			*t, decoded, schema = attempt, object.Decoded, object.Schema
		}
	}
	object.Decoded, object.Schema = decoded, schema
	if doubt, found := definitions[0].DoubtFor(object); found {
		for i, finding := range t.findings {
			// Metadata is the same whatever the CRD.
			if !finding.Path.Within(manifest.Path{"metadata"}) {
				t.findings[i] = finding.Doubted(doubt)
			}
		}
	}
}

func isRefusal(finding manifest.Finding) bool {
	return finding.Severity != manifest.Warning && finding.Rule != builtin.RuleDeprecatedAPI
}

func (s *stage) checkDefined(ctx context.Context, t *task, definition *custom.Definition) {
	object, version := t.object, t.object.Version()
	if definition.Predates(version) {
		if !s.checkWellKnown(t) {
			s.checkWithoutSchema(t)
			s.leaveUnvalidated(t, "the CRD at hand is older than "+version)
		}
		return
	}
	standing, amiss := definition.Standing(version)
	if amiss && isRefusal(standing) {
		s.checkWithoutSchema(t)
		t.findings = append(t.findings, standing)
		return
	}
	schema, err := definition.Schema(version)
	if err != nil {
		s.checkWithoutSchema(t)
		s.leaveUnvalidated(t, fmt.Sprintf("its CRD cannot be used: %v", err))
		return
	}
	value, findings := s.decode(object, schema.Shape)
	object.Decoded, object.Schema, t.findings = decode.WithoutNulls(value), schema, slices.DeleteFunc(findings, schema.Ignores)
	s.checkPodTemplate(t, true)
	if t.judged {
		t.findings = append(t.findings, schema.Validate(ctx, object, value, t.findings)...)
		// A resource in another version is converted first, in a way that only its webhook knows.
		if past := object.Past; past != nil && past.Object.APIVersion == object.APIVersion && (len(t.findings) > 0 || update.IsDue(object)) {
			t.findings = schema.AsUpdate(ctx, object, update.Of(object, s.KubernetesMinor), t.findings)
		}
	}
	if amiss {
		t.findings = append(t.findings, standing)
	}
}

func (s *stage) checkUndefined(ctx context.Context, t *task) {
	object := t.object
	if kube.IsClusterScoped(object.GroupKind()) {
		object.Namespace = ""
	}
	if s.checkWellKnown(t) || s.checkByCatalogue(ctx, t) {
		return
	}
	s.checkWithoutSchema(t)
	finding, mistaken := builtin.Mistaken(object.Ref, s.KubernetesMinor)
	if !mistaken {
		finding, mistaken = s.crds.Misspelt(object.GroupKind())
	}
	if !mistaken {
		finding, mistaken = misspeltWellKnown(object.Ref)
	}
	if mistaken {
		t.findings = append(t.findings, finding)
		s.doubtNewerThanLinked(t)
	}
	if !mistaken || !isRefusal(t.findings[len(t.findings)-1]) {
		s.leaveUnvalidated(t, "no CRD defines it")
		if wanted := inCatalogue(object); !wanted.IsZero() {
			t.findings[len(t.findings)-1].Wants = []manifest.Remote{wanted}
		}
	}
}

func (s *stage) checkWithoutSchema(t *task) {
	value, findings := s.decode(t.object, shape.Resource())
	t.object.Decoded, t.findings = decode.WithoutNulls(value), findings
	s.checkPodTemplate(t, false)
}

func (s *stage) leaveUnvalidated(t *task, reason string) {
	t.unvalidated = true
	t.findings = append(t.findings, manifest.Finding{
		Rule:    ruleMissingCRD,
		Message: fmt.Sprintf("%s was not validated, since %s", hint.Shorten(t.object.APIVersion+" "+t.object.Kind), reason),
		Path:    manifest.Path{"kind"},
	})
}

// checkPodTemplate reads the object's pod template as its controller will, which CRDs describe only in part.
func (s *stage) checkPodTemplate(t *task, hasCRD bool) {
	object := t.object
	path, isWorkload := s.PodTemplates[object.GroupKind()]
	if !isWorkload {
		return
	}
	node := shape.Of(reflect.TypeFor[corev1.PodTemplateSpec]())
	if len(path) == 0 {
		path, node = manifest.Path{"spec"}, node.Fields["spec"]
	}
	template := path.Lookup(object.Decoded)
	if template == nil {
		return
	}
	exact := slices.Contains(exactPodTemplates, object.GroupKind())
	decoded, findings := decode.Value(template, node, decode.Options{Object: object, Base: path, Minor: s.KubernetesMinor, Lenient: hasCRD && !exact, Relayed: true})
	object.Decoded = path.With(object.Decoded, decoded).(map[string]any)

	explained := custom.Explained(t.findings)
	for _, finding := range findings {
		if !exact {
			finding.Severity = manifest.Warning
		}
		if !slices.ContainsFunc(explained, finding.Path.Within) {
			t.findings = append(t.findings, finding)
		}
	}
}
