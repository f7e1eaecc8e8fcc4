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
	rule      string
	params    *plan.Value
	hasParams bool
}

func newQuestion(machine *plan.Machine, rule string, params map[string]any) question {
	return question{rule: "data." + rule, params: machine.Value(params), hasParams: len(params) > 0}
}

// job is the work on one object in one set.
type job struct {
	scope  *scope
	object *manifest.Object
	// repeated says that an earlier set has the object too.
	repeated bool

	// The input is made when first needed, in the form for the plan or for the interpreter.
	planned     *plan.Value
	interpreted ast.Object
}

func (e *Engine) jobsFor(sets []*manifest.Set) (jobs []job) {
	seen := map[*manifest.Object]bool{}
	for _, scope := range e.scopesOf(sets) {
		for _, object := range scope.set.Objects {
			jobs = append(jobs, job{scope: scope, object: object, repeated: seen[object]})
			seen[object] = true
		}
	}
	return jobs
}

func (j *job) input(setFacts map[string]any, object any) map[string]any {
	input := objectFacts(j.object)
	maps.Copy(input, setFacts)
	input["object"], input["params"] = object, map[string]any{}
	return input
}

func (j *job) execute(machine *plan.Machine, asked question) (*plan.Value, error) {
	if j.planned == nil {
		j.planned = machine.Value(j.input(j.scope.facts, j.scope.values[j.object]))
	}
	input := j.planned
	if asked.hasParams {
		input = input.With(machine.Value("params"), asked.params)
	}
	return machine.Evaluate(asked.rule, input, j.scope.data)
}

func (j *job) interpret(ctx context.Context, rules *interpreter, asked question) (*ast.Term, error) {
	set := j.scope.interpreted()
	if j.interpreted == nil {
		input := j.input(set.facts, set.values[j.object])
		// Users' rules get oldObject even where the object has not changed.
		if j.object.Past != nil {
			input["oldObject"] = j.object.Past.Object.Decoded
		}
		j.interpreted, _ = ast.MustInterfaceToValue(input).(ast.Object)
	}
	withParams := ast.NewObject(ast.Item(ast.StringTerm("params"), asked.params.Term()))
	input, _ := j.interpreted.MergeWith(withParams, func(_, params *ast.Term) (*ast.Term, bool) { return params, false })
	return rules.evaluate(ctx, asked.rule, ast.NewTerm(input), set.data, set.cacheFor(rules))
}
