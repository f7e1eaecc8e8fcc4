package custom

import (
	"context"
	"errors"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	ruleInvalidCRD     = "invalid-crd"
	approvalAnnotation = apiextensionsv1.KubeAPIApprovedAnnotation
)

// The library names fields as the server's internal type has them, which moves what all versions share up into spec.
// A line break stands for the start of a name.
var externalNames = strings.NewReplacer(
	"\nspec.validation", "spec.versions[0].schema",
	"\nspec.subresources", "spec.versions[0].subresources",
	"\nspec.additionalPrinterColumns", "spec.versions[0].additionalPrinterColumns",
	"\nspec.selectableFields", "spec.versions[0].selectableFields",
	"\nspec.conversion.webhookClientConfig", "spec.conversion.webhook.clientConfig",
	"\nspec.conversion.conversionReviewVersions", "spec.conversion.webhook.conversionReviewVersions",
	".JSONPath", ".jsonPath",
	"\n", "",
)

// Judge reports why the server would refuse object, if it is a CRD, leaving out what earlier findings explain.
func (c *Catalog) Judge(ctx context.Context, object *manifest.Object, earlier []manifest.Finding) []manifest.Finding {
	if !IsCRD(object) {
		return nil
	}
	definition := c.byObject[object]
	crd, err := definition.internal()
	if errors.Is(err, errNotV1) {
		return nil
	}
	if err != nil {
		return []manifest.Finding{{Rule: ruleInvalidCRD, Message: "the server would fail in " + err.Error(), Path: manifest.Path{"spec"}}}
	}
	definition.validated.Do(func() {
		definition.refusals = definition.enforced(validation.ValidateCustomResourceDefinition(ctx, crd))
	})

	doubtful := slices.Concat(Explained(earlier), object.Unknown)
	var findings []manifest.Finding
	for _, refusal := range definition.refusals {
		path := resolve(externalNames.Replace("\n"+refusal.Field), object.Decoded)
		if follows(refusal, path, definition, doubtful) || slices.ContainsFunc(doubtful, path.Within) {
			continue
		}
		if slices.ContainsFunc(findings, func(other manifest.Finding) bool { return slices.Equal(other.Path, path) }) {
			continue
		}
		findings = append(findings, manifest.Finding{
			Rule:     ruleInvalidCRD,
			Message:  describeRefusal(refusal, path, object),
			Path:     path,
			Explains: []manifest.Path{path},
		})
	}
	return findings
}

// follows reports whether a refusal only repeats another mistake, or is left to the rules on metadata.
func follows(refusal *field.Error, path manifest.Path, definition *Definition, doubtful []manifest.Path) bool {
	mistaken := func(steps ...any) bool {
		other := manifest.Path(steps)
		return slices.ContainsFunc(doubtful, other.Within) ||
			slices.ContainsFunc(definition.refusals, func(found *field.Error) bool { return found.Field == other.String() })
	}
	switch refusal.Field {
	case "spec.version", "status.storedVersions":
		return true
	case "spec.names.singular", "spec.names.listKind":
		return path.Lookup(definition.Object.Value) == nil && mistaken("spec", "names", "kind")
	case "spec.versions":
		return slices.ContainsFunc(doubtful, func(other manifest.Path) bool { return other.Within(path) && len(other) <= len(path)+2 })
	case "metadata.name":
		return !strings.Contains(refusal.Detail, "spec.names.plural") || mistaken("spec", "group") || mistaken("spec", "names", "plural")
	}
	return path.Within(manifest.Path{"status"}) || (path.Within(manifest.Path{"metadata"}) && !strings.Contains(refusal.Field, approvalAnnotation))
}

func describeRefusal(refusal *field.Error, path manifest.Path, object *manifest.Object) string {
	if refusal.Field == "metadata.name" {
		spec := object.Decoded["spec"]
		return "the name must be the plural, a dot and the group: " + hint.Literal(manifest.Text(spec, "names", "plural")+"."+manifest.Text(spec, "group"))
	}
	return describe(refusal, path, path.Lookup(object.Decoded))
}
