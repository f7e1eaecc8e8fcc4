package custom

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	ruleSchema          = "crd-schema"
	ruleValidationRules = "crd-validation-rules"
)

// Schema is one version of a CRD, ready to validate instances. It is safe for concurrent use.
type Schema struct {
	Shape *shape.Node

	definition   *Definition
	structural   *structural.Structural
	subresources apiextensions.CustomResourceSubresources
	values       validation.SchemaValidator
	rules        func() *cel.Validator
}

func (d *Definition) compile(version string) (*Schema, error) {
	crd, err := d.internal()
	if err != nil {
		return nil, err
	}
	source, err := apiextensions.GetSchemaForVersion(crd, version)
	if err != nil || source == nil || source.OpenAPIV3Schema == nil {
		return nil, errors.New("it has no schema for this version")
	}
	s := &Schema{definition: d}
	if s.structural, err = structural.NewStructural(source.OpenAPIV3Schema); err == nil {
		if problems := structural.ValidateStructural(nil, s.structural); len(problems) > 0 {
			err = problems[0]
		}
	}
	if err != nil {
		return nil, fmt.Errorf("its schema is not structural: %w", err)
	}
	// Pruning changes the defaults in place, and they belong to the CRD.
	s.structural = s.structural.DeepCopy()
	if err := defaulting.PruneDefaults(s.structural); err != nil {
		return nil, fmt.Errorf("its defaults are malformed: %w", err)
	}
	if s.values, _, err = validation.NewSchemaValidatorForVersion(source.OpenAPIV3Schema, d.formatsVersion()); err != nil {
		return nil, fmt.Errorf("its schema is malformed: %w", err)
	}
	if subresources, err := apiextensions.GetSubresourcesForVersion(crd, version); err == nil && subresources != nil {
		s.subresources = *subresources
	}
	s.rules = sync.OnceValue(func() *cel.Validator { return cel.NewValidator(s.structural, true, celconfig.PerCallLimit) })
	s.Shape = shape.FromCRD(s.structural)
	s.Shape.Lenient = crd.Spec.PreserveUnknownFields != nil && *crd.Spec.PreserveUnknownFields
	return s, nil
}

// Definition returns the CRD.
func (s *Schema) Definition() *manifest.Object {
	return s.definition.Object
}

// Defaulted returns a new value: the object pruned, and with its CRD's defaults.
func (s *Schema) Defaulted(object *manifest.Object) map[string]any {
	value, _ := decode.Value(object.Value, s.Shape, decode.Options{Object: object})
	return s.withDefaults(value.(map[string]any))
}

func (s *Schema) withDefaults(value map[string]any) map[string]any {
	value = runtime.DeepCopyJSON(value)
	defaulting.PruneNonNullableNullsWithoutDefaults(value, s.structural)
	defaulting.Default(value, s.structural)
	if s.subresources.Status != nil {
		delete(value, "status")
	}
	return value
}

// Explained lists the fields that findings account for.
func Explained(findings []manifest.Finding) []manifest.Path {
	var paths []manifest.Path
	for _, finding := range findings {
		paths = append(paths, finding.Explains...)
	}
	return paths
}

// Ignores reports whether a mistake is one that the server never sees: it discards a status
// that is a subresource before checking types, but after refusing any key that is out of place.
func (s *Schema) Ignores(finding manifest.Finding) bool {
	return s.subresources.Status != nil && finding.Rule == decode.RuleWrongType && finding.Path.Within(manifest.Path{"status"}) &&
		!hasKeys(finding.Path.Lookup(finding.Object.Value))
}

func hasKeys(value any) bool {
	return len(manifest.Map(value)) > 0 || slices.ContainsFunc(manifest.List(value), hasKeys)
}

// Validate takes the server's steps for a create, on value, which is object decoded by Shape.
// It leaves out what follows from the earlier findings or from a value that is not yet known.
func (s *Schema) Validate(ctx context.Context, object *manifest.Object, value map[string]any, earlier []manifest.Finding) []manifest.Finding {
	value = s.withDefaults(value)
	r := review{Schema: s, value: value, reported: map[string]bool{}}
	r.doubtful.add(slices.Concat(Explained(earlier), object.Unknown)...)
	if object.Name == "" {
		// The server generates it, or another rule reports that it is missing.
		r.doubtful.add(manifest.Path{"metadata", "name"})
	}

	refusals := slices.Concat(
		s.definition.enforced(validation.ValidateCustomResource(nil, value, s.values)),
		s.validateScale(value),
		objectmeta.Validate(ctx, nil, value, s.structural, false),
		listtype.ValidateListSetsAndMaps(nil, s.structural, value),
	)
	return r.findings(refusals, func(rules *cel.Validator) field.ErrorList {
		refusals, _ := rules.Validate(ctx, nil, s.structural, value, nil, celconfig.RuntimeCELCostBudget)
		return refusals
	})
}

// findings reports the schema's refusals, and then those of the validation rules, if the server gets as far as to run them.
func (r *review) findings(refusals field.ErrorList, runRules func(*cel.Validator) field.ErrorList) []manifest.Finding {
	findings, blocked := r.schemaFindings(refusals)
	if blocked || r.rules() == nil {
		return findings
	}
	r.doubtful.add(Explained(findings)...)
	return append(findings, r.ruleFindings(runRules(r.rules()))...)
}

func (s *Schema) validateScale(value map[string]any) field.ErrorList {
	scale := s.subresources.Scale
	if scale == nil {
		return nil
	}
	var refusals field.ErrorList
	for _, name := range []string{scale.SpecReplicasPath, scale.StatusReplicasPath} {
		name = strings.TrimPrefix(name, ".")
		found := resolve(name, value).Lookup(value)
		if replicas, whole := found.(int64); name != "" && found != nil && (!whole || replicas < 0 || replicas > math.MaxInt32) {
			refusals = append(refusals, field.Invalid(field.NewPath(name), found, fmt.Sprintf("must be a number of replicas from 0 to %d", math.MaxInt32)))
		}
	}
	return refusals
}

// at returns the schema of the field at path, or nil.
func (s *Schema) at(path manifest.Path) *structural.Structural {
	node := s.structural
	for _, step := range path {
		key, isKey := step.(string)
		if node == nil {
			return nil
		}
		switch property, named := node.Properties[key]; {
		case !isKey:
			node = node.Items
		case named:
			node = &property
		case node.AdditionalProperties != nil:
			node = node.AdditionalProperties.Structural
		default:
			return nil
		}
	}
	return node
}
