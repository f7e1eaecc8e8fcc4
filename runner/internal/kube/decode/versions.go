package decode

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const versionRemedy = "Remove the field, or pass the cluster's version as --kubernetes-version."

// tooNew decodes and reports a field that the targeted version refuses or drops.
func (w *walker) tooNew(field history.Field, value any, node *shape.Node) (decoded any, changed bool) {
	// The server decodes a value before it drops it, so the mistakes within still count.
	if before := len(w.findings); value != nil {
		decoded, _ = w.walk(value, node)
		inner := slices.DeleteFunc(w.findings[before:], func(finding manifest.Finding) bool { return finding.Rule == RuleDroppedField })
		w.findings = w.findings[:before+len(inner)]
	}
	path := w.path()
	finding := manifest.Finding{Path: path, Explains: []manifest.Path{path}}
	if w.Minor < field.Arrives && !w.Lenient && !w.Relayed {
		finding.Rule, finding.Remedy = RuleUnknownField, versionRemedy
		finding.Message = fmt.Sprintf("unknown field %s in 1.%d: it %s", hint.Subject(path), w.Minor, needs(field))
		if w.mistake() {
			w.report(finding)
		}
		return decoded, true
	}
	kept := leftOf(field, decoded)
	if value != nil && (kept != "Default" || value != "Default") {
		finding.Rule = RuleDroppedField
		finding.Message = fmt.Sprintf("%s is dropped by a stock 1.%d server: it %s", hint.Subject(path), w.Minor, needs(field))
		w.report(finding)
	}
	return kept, true
}

func needs(field history.Field) string {
	if field.Kept > builtin.LatestMinor {
		return fmt.Sprintf("needs a feature gate that is still off in Kubernetes 1.%d", builtin.LatestMinor)
	}
	return fmt.Sprintf("needs Kubernetes 1.%d", max(field.Arrives, field.Kept))
}

// leftOf returns what rules see of a dropped field, which for most is nothing.
func leftOf(field history.Field, value any) any {
	switch field.Struct + "." + field.Name {
	case "core/v1.SecurityContext.procMount":
		return "Default"
	case "core/v1.Volume.image", "core/v1.TypedObjectReference.namespace":
		// The server drops more with these: the volume and its mounts, or the whole data source. Rules tell that by the field.
		return value
	}
	return nil
}
