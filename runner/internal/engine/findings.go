package engine

import (
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var errFindingShape = errors.New("`findings` must be a set of objects, each with a string `msg`")

// findings reads what the rule answered about a job's object.
func (c *check) findings(job *job, value *ast.Term, err error) []manifest.Finding {
	var findings []manifest.Finding
	if err == nil {
		findings, err = c.decode(job, value)
	}
	if err != nil {
		findings = []manifest.Finding{failure(c.ID, job.object, err)}
	}
	if c.readsSet() {
		for index := range findings {
			findings[index].Sets = []string{job.scope.set.Name}
		}
	}
	return findings
}

func failure(rule string, object *manifest.Object, err error) manifest.Finding {
	return manifest.Finding{Rule: RuleEvaluationError, Object: object, Message: fmt.Sprintf("rule %s gave no verdict: %v", rule, err)}
}

func (c *check) decode(job *job, value *ast.Term) ([]manifest.Finding, error) {
	items, isCollection := elements(value)
	if !isCollection && value != nil {
		return nil, errFindingShape
	}
	var findings []manifest.Finding
	for _, item := range items {
		finding := manifest.Finding{
			Rule:    c.ID,
			Message: text(item, "msg"),
			Remedy:  text(item, "remedy"),
			Object:  job.object,
			Path:    pathOf(item),
		}
		if finding.Message == "" {
			return nil, errFindingShape
		}
		if text(item, "severity") == string(manifest.Warning) {
			finding.Severity = manifest.Warning
		}
		// A rule of the user's may have a key of this name with another meaning.
		if reference := field(item, "reference"); reference != nil && ast.As(reference.Value, &finding.Reference) != nil {
			finding.Reference = nil
		}
		if value := replacement(item); value != nil && len(finding.Path) > 0 {
			finding.Edit = &manifest.Edit{Path: finding.Path, Value: value}
		}
		finding.LeftToGap = finding.Reference != nil && text(item, "gap") != ""
		related, _ := elements(field(item, "related"))
		for _, other := range related {
			ref := manifest.Ref{APIVersion: text(other, "apiVersion"), Kind: text(other, "kind"), Namespace: text(other, "namespace"), Name: text(other, "name")}
			if object := job.scope.byIdentity()[ref.Identity()]; object != nil {
				finding.Related = append(finding.Related, manifest.Related{Message: text(other, "msg"), Object: object, Path: pathOf(other)})
			}
		}
		findings = append(findings, finding)
	}
	return findings, nil
}

// replacement returns the string, boolean or integer that a finding wants in its field, or nil.
func replacement(finding *ast.Term) any {
	if term := field(finding, "replacement"); term != nil {
		switch value := term.Value.(type) {
		case ast.String:
			return string(value)
		case ast.Boolean:
			return bool(value)
		case ast.Number:
			if whole, ok := value.Int64(); ok {
				return whole
			}
		}
	}
	return nil
}

func elements(value *ast.Term) (items []*ast.Term, isCollection bool) {
	if value == nil {
		return nil, false
	}
	switch value := value.Value.(type) {
	case ast.Set:
		return value.Slice(), true
	case *ast.Array:
		value.Foreach(func(item *ast.Term) { items = append(items, item) })
		return items, true
	default:
		return nil, false
	}
}

func field(object *ast.Term, key string) *ast.Term {
	return object.Get(ast.InternedTerm(key))
}

// scalar returns a field of an object, or the zero value when it is absent or of another type.
func scalar[Type ast.String | ast.Number](object *ast.Term, key string) (value Type) {
	if found := field(object, key); found != nil {
		value, _ = found.Value.(Type)
	}
	return value
}

func text(object *ast.Term, key string) string {
	return string(scalar[ast.String](object, key))
}

func pathOf(object *ast.Term) manifest.Path {
	steps, _ := elements(field(object, "path"))
	path := make(manifest.Path, 0, len(steps))
	for _, step := range steps {
		switch step := step.Value.(type) {
		case ast.String:
			path = append(path, string(step))
		case ast.Number:
			index, _ := step.Int()
			path = append(path, index)
		}
	}
	return path
}
