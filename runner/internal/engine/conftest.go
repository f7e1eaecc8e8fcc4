package engine

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// timePerObject is added to a conftest policy's time limit for each object that it is given.
const timePerObject = 10 * time.Millisecond

var errResultShape = errors.New("a result must be a string, or an object with a string `msg`")

// conftestPolicy is a package of `deny`, `warn` and `violation` rules.
type conftestPolicy struct {
	*catalog.Rule
	program *interpreter

	rules    map[string]*ast.Location
	watchdog watchdog
}

func (e *Engine) runConftest(ctx context.Context, rule *catalog.Rule, sets []*manifest.Set) []manifest.Finding {
	policy := &conftestPolicy{Rule: rule, program: e.own, rules: e.catalog.ConftestRules(rule)}
	var findings []manifest.Finding
	for _, set := range sets {
		var found []manifest.Finding
		if e.options.PerDocument {
			found = slices.Concat(parallel.Map(set.Objects, func(object *manifest.Object) []manifest.Finding {
				return policy.judge(ctx, toTerm(object.Value), object, ownRuleLimit)
			})...)
		} else {
			combined := parallel.Map(set.Objects, func(object *manifest.Object) any {
				return map[string]any{"path": object.Origin.Locate(nil).File, "contents": object.Value}
			})
			found = policy.judge(ctx, toTerm(combined), nil, ownRuleLimit+timePerObject*time.Duration(len(combined)))
		}
		for _, finding := range found {
			finding.Sets = []string{set.Name}
			findings = append(findings, finding)
		}
	}
	return findings
}

// judge evaluates the policy on one input, which is a whole set when object is nil.
func (p *conftestPolicy) judge(ctx context.Context, input *ast.Term, object *manifest.Object, limit time.Duration) []manifest.Finding {
	file := "Combined"
	if object != nil {
		file = object.Origin.Locate(nil).File
	}
	data := fixedData{toTerm(map[string]any{"conftest": map[string]any{"file": map[string]any{"name": path.Base(file), "dir": path.Dir(file)}}}).Value}
	evaluate := func(name string) (*ast.Term, error) {
		return p.watchdog.run(ctx, limit, func(ctx context.Context) (*ast.Term, error) {
			return p.program.evaluate(ctx, "data."+p.Package+"."+name, input, data, topdown.NewVirtualCache())
		})
	}
	exceptions, exceptionErr := evaluate("exception")
	var findings []manifest.Finding
	for _, name := range slices.Sorted(maps.Keys(p.rules)) {
		if isExcepted(exceptions, name) {
			continue
		}
		value, err := evaluate(name)
		found, shapeErr := p.decode(name, value, object)
		if err = errors.Join(exceptionErr, err, shapeErr); err != nil {
			found = []manifest.Finding{failure(p.ID, object, err)}
		}
		for _, finding := range found {
			if object == nil && finding.Location.File == "" {
				finding.Location = manifest.Location{File: p.rules[name].File, Line: p.rules[name].Row, Column: p.rules[name].Col}
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// isExcepted reports whether one of the lists in exceptions names the rule, as "x" names deny_x.
func isExcepted(exceptions *ast.Term, rule string) bool {
	_, suffix, _ := strings.Cut(rule, "_")
	lists, _ := elements(exceptions)
	return slices.ContainsFunc(lists, func(list any) bool {
		return slices.Contains(manifest.List(list), any(suffix))
	})
}

func (p *conftestPolicy) decode(name string, value *ast.Term, object *manifest.Object) ([]manifest.Finding, error) {
	results, isCollection := elements(value)
	if !isCollection {
		return nil, errors.New("`" + name + "` must be a set: write `" + name + " contains msg if`")
	}
	var findings []manifest.Finding
	for _, result := range results {
		finding := manifest.Finding{Rule: p.ID, Object: object, Message: manifest.Text(result, "msg")}
		if message, isText := result.(string); isText {
			finding.Message = message
		} else if finding.Message == "" {
			return nil, errResultShape
		}
		if strings.HasPrefix(name, "warn") {
			finding.Severity = manifest.Warning
		}
		line, _ := scalar(manifest.Map(result, "_loc")["line"]).(int64)
		finding.Location = manifest.Location{File: manifest.Text(result, "_loc", "file"), Line: int(line)}
		findings = append(findings, finding)
	}
	return findings, nil
}

// PoliciesExpectingDocuments lists the conftest-style policies that read a field of `input` although
// they are given a list of documents, and so can find nothing.
func (e *Engine) PoliciesExpectingDocuments() []string {
	var files []string
	for _, rule := range e.conftest {
		for file, module := range e.own.compiler.Modules {
			if !e.options.PerDocument && catalog.PackageOf(module) == rule.Package && readsInputField(module) {
				files = append(files, file)
			}
		}
	}
	slices.Sort(files)
	return files
}

func readsInputField(module *ast.Module) (reads bool) {
	ast.WalkRefs(module, func(ref ast.Ref) bool {
		if len(ref) > 1 && ref[0].Equal(ast.InputRootDocument) {
			_, isField := ref[1].Value.(ast.String)
			reads = reads || isField
		}
		return reads
	})
	return reads
}
