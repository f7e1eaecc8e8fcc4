package schema

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

func (s *stage) checkBuiltIn(ctx context.Context, t *task, kind *builtin.Kind) {
	object := t.object
	if object.Namespaced = !kind.ClusterScoped; kind.ClusterScoped {
		object.Namespace = ""
	}
	version := object.Version()
	standing, amiss := kind.Standing(version, s.KubernetesMinor)
	served := !amiss || standing.Rule == builtin.RuleDeprecatedAPI

	var node *shape.Node
	if _, exists := kind.Version(version); exists {
		node = kind.Shape(version)
	}
	if node != nil {
		object.Decoded, t.findings = s.decode(object, node)
	} else {
		object.Decoded, t.findings = s.decode(object, shape.Resource())
		object.Decoded = decode.WithoutNulls(object.Decoded)
		t.unvalidated = served
	}
	if !served && (node == nil || len(t.findings) > 0) {
		s.readAsPreferred(t, kind)
	}
	if standing.Rule == builtin.RuleRemovedAPI {
		standing.Edit = s.apiVersionEdit(object, kind, t.findings)
	}
	for i := range t.findings {
		nameOtherVersion(&t.findings[i], kind, version)
	}
	if amiss {
		t.findings = append(t.findings, standing)
	}
	if t.judged {
		t.findings = append(t.findings, s.crds.Judge(ctx, object, t.findings)...)
		t.findings = append(t.findings, s.expressions.Check(object)...)
	}
	s.doubtNewerThanLinked(t)
}

// readAsPreferred spares an object further findings when its only mistake is its apiVersion.
func (s *stage) readAsPreferred(t *task, kind *builtin.Kind) {
	home, version := kind.Preferred(s.KubernetesMinor)
	if home == nil {
		return
	}
	if node := home.Shape(version.Name); node != nil {
		if decoded, findings := s.decode(t.object, node); len(findings) == 0 {
			t.object.Decoded, t.findings = decoded, nil
		}
	}
}

// apiVersionEdit mends a removed version if nothing else about the object has to change with it.
func (s *stage) apiVersionEdit(object *manifest.Object, kind *builtin.Kind, asWritten []manifest.Finding) *manifest.Edit {
	home, version := kind.Preferred(s.KubernetesMinor)
	if home == nil || home.Shape(version.Name) == nil || !builtin.MeansTheSame(object) {
		return nil
	}
	// A mistake that the written version has too says nothing of the new one.
	_, findings := s.decode(object, home.Shape(version.Name))
	if slices.ContainsFunc(findings, func(finding manifest.Finding) bool {
		return !slices.ContainsFunc(asWritten, func(old manifest.Finding) bool { return slices.Equal(old.Path, finding.Path) })
	}) {
		return nil
	}
	return &manifest.Edit{Path: manifest.Path{"apiVersion"}, Value: home.APIVersion(version.Name)}
}

// nameOtherVersion explains an unknown field that another version of the kind has.
func nameOtherVersion(finding *manifest.Finding, kind *builtin.Kind, written string) {
	if finding.Rule != decode.RuleUnknownField {
		return
	}
	for _, version := range kind.Versions {
		if version.Name != written && kind.Shape(version.Name).At(finding.Path) != nil {
			finding.Remedy = fmt.Sprintf("This is a field of %s, not of %s. See `runner explain %[2]s/%[3]s`.", kind.APIVersion(version.Name), kind.APIVersion(written), kind.Kind)
			return
		}
	}
}

// doubtNewerThanLinked lowers to warnings what a Kubernetes newer than the linked types may have added.
func (s *stage) doubtNewerThanLinked(t *task) {
	for i, finding := range t.findings {
		if s.KubernetesMinor > builtin.LatestMinor && (finding.Rule == decode.RuleUnknownField || finding.Rule == builtin.RuleUnknownKind) {
			t.findings[i].Severity = manifest.Warning
		}
	}
}

func (s *stage) decode(object *manifest.Object, node *shape.Node) (map[string]any, []manifest.Finding) {
	decoded, findings := decode.Value(object.Value, node, decode.Options{Object: object, Minor: s.KubernetesMinor})
	return decoded.(map[string]any), findings
}
