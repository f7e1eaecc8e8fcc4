package custom

import (
	"context"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"

	"github.com/crosscheck/crosscheck/runner/internal/kube/decode"
	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const ruleTransition = "crd-transition"

var ratcheted = manifest.Doubt{Why: "a cluster that has the object lets the value stay until it changes, but a new cluster refuses it"}

// AsUpdate turns the findings of creating an object into those of updating it. The server lets a value
// that the CRD now refuses stay while it does not change (ratcheting), and also runs the rules that read oldSelf.
func (s *Schema) AsUpdate(ctx context.Context, object *manifest.Object, update *manifest.Update, ofCreate []manifest.Finding) []manifest.Finding {
	isValidation := func(finding manifest.Finding) bool {
		return finding.Rule == ruleSchema || finding.Rule == ruleValidationRules
	}
	isLike := func(finding manifest.Finding) func(manifest.Finding) bool {
		return func(other manifest.Finding) bool {
			return other.Message == finding.Message && slices.Equal(other.Path, finding.Path)
		}
	}
	ofUpdate := s.validateUpdate(ctx, object, update, slices.DeleteFunc(slices.Clone(ofCreate), isValidation))
	findings := slices.Clone(ofCreate)
	for i, finding := range findings {
		isKept := isValidation(finding) && !slices.ContainsFunc(ofUpdate, isLike(finding)) ||
			finding.Rule == decode.RuleWrongType && history.Ratcheting.In(s.definition.minor) &&
				reflect.DeepEqual(finding.Path.Lookup(object.Value), finding.Path.Lookup(object.Past.Object.Value))
		if isKept && !object.Past.Refused {
			findings[i] = finding.Doubted(ratcheted)
		}
	}
	for _, finding := range ofUpdate {
		if finding.Rule == ruleValidationRules && !object.Past.Spared && !slices.ContainsFunc(ofCreate, isLike(finding)) {
			finding.Rule = ruleTransition
			findings = append(findings, finding)
		}
	}
	return findings
}

// validateUpdate takes the server's steps for an update.
func (s *Schema) validateUpdate(ctx context.Context, object *manifest.Object, update *manifest.Update, earlier []manifest.Finding) []manifest.Finding {
	value, old := runtime.DeepCopyJSON(update.After), runtime.DeepCopyJSON(update.Before)
	var forSchema []validation.ValidationOption
	var forRules []cel.Option
	if history.Ratcheting.In(s.definition.minor) {
		correlated := common.NewCorrelatedObject(value, old, &model.Structural{Structural: s.structural})
		forSchema, forRules = append(forSchema, validation.WithRatcheting(correlated)), append(forRules, cel.WithRatcheting(correlated))
	}
	refusals := slices.Concat(
		s.definition.enforced(validation.ValidateCustomResourceUpdate(nil, value, old, s.values, forSchema...)),
		s.validateScale(value),
		objectmeta.Validate(ctx, nil, value, s.structural, false),
	)
	if len(listtype.ValidateListSetsAndMaps(nil, s.structural, old)) == 0 {
		refusals = append(refusals, listtype.ValidateListSetsAndMaps(nil, s.structural, value)...)
	}
	r := review{Schema: s, value: value, reported: map[string]bool{}}
	r.doubtful.add(slices.Concat(Explained(earlier), object.Unknown, object.Past.Object.Unknown, object.Past.Random)...)
	return r.findings(refusals, func(rules *cel.Validator) field.ErrorList {
		refusals, _ := rules.Validate(ctx, nil, s.structural, value, old, celconfig.RuntimeCELCostBudget, forRules...)
		return refusals
	})
}
