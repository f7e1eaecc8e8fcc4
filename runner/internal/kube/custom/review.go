package custom

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/cel"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// A review turns the libraries' refusals of one object into findings, one for each mistake.
type review struct {
	*Schema

	// value is the object with its defaults.
	value map[string]any

	// doubtful fields are mistaken or not yet known, so nothing that depends on them is reported.
	doubtful pathSet

	reported map[string]bool
}

// blocking are the refusals after which the server does not run the CRD's validation rules.
var blocking = []field.ErrorType{
	field.ErrorTypeNotSupported, field.ErrorTypeRequired, field.ErrorTypeTooLong, field.ErrorTypeTooMany, field.ErrorTypeTypeInvalid,
}

// The library gives the place of these two sorts of refusal only in their text.
var (
	combinatorText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(".*") must (?:not )?validate .*\((oneOf|anyOf|allOf|not)\)`)
	})
	rangeText = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^Checked value (must be of type \w+ (?:with format \w+|\(default format\))) in (.*)$`)
	})
)

func (r *review) schemaFindings(refusals field.ErrorList) (findings []manifest.Finding, blocked bool) {
	var choices pathSet
	refusals = slices.DeleteFunc(refusals, func(refusal *field.Error) bool {
		match := combinatorText().FindStringSubmatch(refusal.Detail)
		if match == nil || match[2] == "allOf" {
			return match != nil // the parts of an allOf speak for themselves
		}
		name, _ := strconv.Unquote(match[1])
		path := resolve(name, r.value)
		choices.add(path)
		if !r.doubtful.covers(path) && !r.doubtful.reaches(path) {
			findings = append(findings, r.finding(ruleSchema, path, r.describeChoice(path, match[2])))
		}
		return true
	})
	// A choice that fails because one within it does is the same mistake.
	findings = slices.DeleteFunc(findings, func(finding manifest.Finding) bool {
		within := choices.at(finding.Path)
		return within != nil && len(within.children) > 0
	})
	for _, refusal := range refusals {
		if match := rangeText().FindStringSubmatch(refusal.Detail); match != nil {
			refusal = field.Invalid(field.NewPath(match[2]), nil, match[1])
		}
		path := resolve(refusal.Field, r.value)
		if r.doubtful.covers(path) || (r.doubtful.reaches(path) && dependsOnMembers(refusal)) {
			continue
		}
		blocked = blocked || slices.Contains(blocking, refusal.Type)
		if r.reported[path.String()] || r.isOfOneBranch(refusal, path, &choices) {
			continue
		}
		if strings.Contains(refusal.Detail, "but pattern is invalid") {
			findings = r.appendUnusable(findings, ruleSchema, path, "pattern")
			continue
		}
		finding := r.finding(ruleSchema, path, describe(refusal, path, path.Lookup(r.value)))
		finding.Edit = enumEdit(refusal, path, path.Lookup(r.value))
		findings = append(findings, finding)
	}
	return findings, blocked
}

// isOfOneBranch reports whether a field is required only by the alternative that the library tried last.
func (r *review) isOfOneBranch(refusal *field.Error, path manifest.Path, choices *pathSet) bool {
	if refusal.Type != field.ErrorTypeRequired || len(path) == 0 || !choices.covers(path) {
		return false
	}
	parent, name := r.Shape.At(path[:len(path)-1]), fmt.Sprint(path[len(path)-1])
	return parent == nil || !slices.Contains(parent.Required, name)
}

func dependsOnMembers(refusal *field.Error) bool {
	return refusal.Type == field.ErrorTypeDuplicate || refusal.Type == field.ErrorTypeNotSupported || strings.Contains(refusal.Detail, "should have at least")
}

func (r *review) describeChoice(path manifest.Path, combinator string) string {
	subject := hint.Subject(path)
	if combinator == "not" {
		return subject + " has a form that the CRD rules out with `not`"
	}
	amount := map[string]string{"oneOf": "exactly one", "anyOf": "at least one"}[combinator]
	var branches []structural.NestedValueValidation
	if node := r.at(path); node != nil && node.ValueValidation != nil {
		if branches = node.ValueValidation.AnyOf; combinator == "oneOf" {
			branches = node.ValueValidation.OneOf
		}
	}
	var options []string
	for _, branch := range branches {
		if len(branch.Required) > 0 {
			options = append(options, "`"+strings.Join(branch.Required, "` with `")+"`")
		} else if branch.Not != nil && len(options) < len(branches) {
			amount = "at most one" // generators write "none of them" as a further alternative
		}
	}
	if len(options) < 2 {
		return fmt.Sprintf("%s must have %s of the forms that the CRD lists under `%s`", subject, amount, combinator)
	}
	return fmt.Sprintf("%s must have %s of %s", subject, amount, hint.List(options))
}

func (r *review) ruleFindings(refusals field.ErrorList) []manifest.Finding {
	var findings []manifest.Finding
	for _, refusal := range refusals {
		path := resolve(refusal.Field, r.value)
		switch {
		case r.doubtful.covers(path) || r.readsDoubt(refusal, path):
		case strings.HasPrefix(refusal.Detail, "rule compile"):
			findings = r.appendUnusable(findings, ruleValidationRules, path, "validation rule")
		default:
			finding := r.finding(ruleValidationRules, path, describeRule(refusal, path, path.Lookup(r.value)))
			finding.Explains = nil // a rule on spec does not account for everything in it
			findings = append(findings, finding)
		}
	}
	return findings
}

// readsDoubt reports whether a rule that may have given refusal mentions a doubtful field.
// With a fieldPath, a rule reports below the place where it stands.
func (r *review) readsDoubt(refusal *field.Error, path manifest.Path) bool {
	for depth := range len(path) + 1 {
		node, doubts := r.at(path[:depth]), r.doubtful.at(path[:depth])
		if node == nil || doubts == nil {
			break
		}
		for _, rule := range node.XValidations {
			reportsHere := depth == len(path) || rule.FieldPath != ""
			soundsLike := rule.MessageExpression != "" || strings.Contains(refusal.Detail, strings.TrimSpace(rule.Message))
			if reportsHere && soundsLike && (len(node.Properties) == 0 || mentionsAny(rule.Rule, doubts)) {
				return true
			}
		}
	}
	return false
}

func mentionsAny(rule string, fields *pathSet) bool {
	for step := range fields.children {
		name, _ := step.(string)
		if escaped, ok := cel.Escape(name); ok && (strings.Contains(rule, escaped) || strings.Contains(rule, name)) {
			return true
		}
	}
	return false
}

func (r *review) finding(rule string, path manifest.Path, message string) manifest.Finding {
	r.reported[path.String()] = true
	finding := manifest.Finding{Rule: rule, Message: message, Path: path}
	value := path.Lookup(r.value)
	if isScalar(value) || value == nil {
		finding.Explains = []manifest.Path{path}
	}
	if cause := hint.Unexpanded(value, false); cause != "" {
		finding.Message, finding.Remedy = message+" (it holds "+cause+")", hint.ExpandRemedy
	}
	return finding
}

// appendUnusable warns of a check that a broken CRD cannot make, unless the CRD has its own finding.
func (r *review) appendUnusable(findings []manifest.Finding, rule string, path manifest.Path, what string) []manifest.Finding {
	if r.definition.judged {
		return findings
	}
	return append(findings, manifest.Finding{
		Rule:     rule,
		Severity: manifest.Warning,
		Message:  fmt.Sprintf("%s was not fully checked, since the CRD's %s for it does not compile", hint.Subject(path), what),
		Remedy:   "Run `runner test` on the CRD to see why.",
		Path:     path,
	})
}
