package engine

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var errFindingShape = errors.New("`findings` must be a set of objects, each with a string `msg`")

// findings reads what the rule answered about a job's object.
func (c *check) findings(job *job, value *ast.Term, err error) (findings []manifest.Finding) {
	items, isCollection := elements(value)
	for _, item := range items {
		findings = append(findings, c.decode(job, item))
		isCollection = isCollection && manifest.Text(item, "msg") != ""
	}
	if err == nil && !isCollection {
		err = errFindingShape
	}
	if err != nil {
		findings = []manifest.Finding{failure(c.ID, job.object, err)}
	}
	for index := 0; c.readsSet() && index < len(findings); index++ {
		findings[index].Sets = []string{job.scope.set.Name}
	}
	return findings
}

func failure(rule string, object *manifest.Object, err error) manifest.Finding {
	return manifest.Finding{Rule: RuleEvaluationError, Object: object, Message: fmt.Sprintf("rule %s gave no verdict: %v", rule, err)}
}

// elements returns the items of a set or array as JSON values. An undefined value counts as an empty set.
func elements(value *ast.Term) (items []any, isCollection bool) {
	if value == nil || value == ast.InternedEmptySet {
		return nil, true
	}
	decoded, _ := ast.JSON(value.Value) // Only a value that is not yet evaluated can fail.
	items, isCollection = decoded.([]any)
	return items, isCollection
}

func (c *check) decode(job *job, item any) manifest.Finding {
	finding := manifest.Finding{Rule: c.ID, Message: manifest.Text(item, "msg"), Remedy: manifest.Text(item, "remedy"), Object: job.object, Path: pathOf(item)}
	if manifest.Text(item, "severity") == string(manifest.Warning) {
		finding.Severity = manifest.Warning
	}
	// A rule of the user's may have a key of this name with another meaning.
	if reference, _ := json.Marshal(manifest.Map(item, "reference")); json.Unmarshal(reference, &finding.Reference) != nil {
		finding.Reference = nil
	}
	finding.LeftToGap = finding.Reference != nil && manifest.Text(item, "gap") != ""
	if value := scalar(manifest.Map(item)["replacement"]); value != nil && len(finding.Path) > 0 {
		finding.Edit = &manifest.Edit{Path: finding.Path, Value: value}
	}
	for _, other := range manifest.List(item, "related") {
		text := func(key string) string { return manifest.Text(other, key) }
		ref := manifest.Ref{APIVersion: text("apiVersion"), Kind: text("kind"), Namespace: text("namespace"), Name: text("name")}
		if object := job.scope.byIdentity()[ref.Identity()]; object != nil {
			finding.Related = append(finding.Related, manifest.Related{Message: text("msg"), Object: object, Path: pathOf(other)})
		}
	}
	return finding
}

// scalar returns a string, boolean or int64, and nil for any other value.
func scalar(value any) any {
	switch value := value.(type) {
	case string, bool:
		return value
	case json.Number:
		if whole, isWhole := ast.Number(value).Int64(); isWhole {
			return whole
		}
	}
	return nil
}

func pathOf(item any) manifest.Path {
	path := manifest.Path{}
	for _, step := range manifest.List(item, "path") {
		switch step := scalar(step).(type) {
		case string:
			path = append(path, step)
		case int64:
			path = append(path, int(step))
		}
	}
	return path
}
