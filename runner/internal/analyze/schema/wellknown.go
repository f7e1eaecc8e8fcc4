package schema

import (
	"fmt"

	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/kube/wellknown"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var otherVersion = manifest.Doubt{Why: "the cluster's CRD may be of another release than the schema at hand"}

// checkWellKnown reports whether the object is of a well-known kind, and if so checks its fields.
func (s *stage) checkWellKnown(t *task) bool {
	object := t.object
	node := s.wellKnown.Shape(object.APIVersion, object.Kind)
	if node == nil {
		return false
	}
	object.Namespaced = !kube.IsClusterScoped(object.GroupKind())
	s.decodeApproximately(t, node)
	return true
}

// decodeApproximately reads the object by a shape that may be of another release of its CRD than the cluster's.
func (s *stage) decodeApproximately(t *task, node *shape.Node) (value map[string]any) {
	decoded, findings := decode.Value(t.object.Value, node, decode.Options{Object: t.object, Minor: s.KubernetesMinor, Approximate: &otherVersion})
	value = decoded.(map[string]any)
	t.object.Decoded, t.findings = decode.WithoutNulls(value), findings
	return value
}

// misspeltWellKnown warns of a kind that is one slip from a well-known one of its group.
func misspeltWellKnown(object manifest.Ref) (manifest.Finding, bool) {
	meant := hint.Closest(object.Kind, wellknown.KindsOf(object.APIVersion), hint.Slip)
	return manifest.Finding{
		Rule: builtin.RuleUnknownKind, Severity: manifest.Warning, Path: manifest.Path{"kind"},
		Message: fmt.Sprintf("%s has no kind %s: did you mean `%s`?", object.APIVersion, hint.Literal(object.Kind), meant),
	}, meant != ""
}
