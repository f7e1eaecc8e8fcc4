package engine

import (
	"context"
	"maps"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/plan"
)

// question is a Rego rule with the parameters to ask it with.
type question struct {
	rule   string
	params *plan.Value
}

func (e *Engine) newQuestion(rule string, params map[string]any) question {
	return question{rule: "data." + rule, params: e.value(params)}
}

// job is the work on one object in one set.
type job struct {
	scope  *scope
	object *manifest.Object
	// repeated says that an earlier set has the object too.
	repeated bool
	// input is the interpreter's, and is made when first needed.
	input ast.Object
}

func (e *Engine) jobsFor(sets []*manifest.Set) []job {
	jobs, seen := make([]job, 0, manifest.Largest(sets)), make(map[*manifest.Object]bool, manifest.Largest(sets))
	for _, scope := range e.scopesOf(sets) {
		for _, object := range scope.set.Objects {
			jobs = append(jobs, job{scope: scope, object: object, repeated: seen[object]})
			seen[object] = true
		}
	}
	return jobs
}

// prepare gives a machine all the facts but the parameters.
func (j *job) prepare(machine *plan.Machine) {
	machine.Facts = j.scope.facts
	machine.Give("input", objectFacts(j.object, j.scope.values[j.object]))
}

func (j *job) interpret(ctx context.Context, rules *interpreter, asked question) (*ast.Term, error) {
	set := j.scope.interpreted()
	if j.input == nil {
		input := objectFacts(j.object, set.values[j.object])
		maps.Copy(input, set.facts)
		// Users' rules get oldObject even where the object has not changed.
		if j.object.Past != nil {
			input["oldObject"] = j.object.Past.Object.Decoded
		}
		j.input, _ = ast.MustInterfaceToValue(input).(ast.Object)
	}
	input, _ := j.input.Merge(ast.NewObject(ast.Item(ast.StringTerm("params"), asked.params.Term())))
	return rules.evaluate(ctx, asked.rule, ast.NewTerm(input), set.data, set.cacheFor(rules))
}
