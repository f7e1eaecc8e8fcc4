// Package engine evaluates Rego rules on sets of objects: the built-in ones from their plan, and the user's in OPA's interpreter.
package engine

import (
	"context"
	_ "embed" // For the plan.
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/plan"
)

// RuleEvaluationError is the id under which a rule's own failure is reported.
const RuleEvaluationError = "evaluation-error"

//go:embed rules.plan
var builtInPlan string

// Options say how rules are run.
type Options struct {
	Settings catalog.Settings

	// PerDocument gives conftest-style policies one object at a time, in place of the whole set.
	PerDocument bool
}

// Engine runs the enabled rules of a catalog.
type Engine struct {
	options  Options
	catalog  *catalog.Catalog
	router   *router
	conftest []*catalog.Rule

	planned *plan.Program
	// idle holds the machines that no core is using.
	idle sync.Pool
	// builtIn runs a rule whose plan has failed. It takes seconds to compile, so that is done on first use.
	builtIn func() (*interpreter, error)
	// own is compiled apart from the built-in rules, so that a library of the user's cannot change them.
	own *interpreter
}

func newEngine(options Options) *Engine {
	return &Engine{options: options, planned: plan.Load(builtInPlan, Facts), builtIn: sync.OnceValues(func() (*interpreter, error) {
		return compileBuiltIn(options.Settings)
	})}
}

// New fails when the user's Rego does not compile.
func New(rules *catalog.Catalog, options Options) (engine *Engine, err error) {
	engine = newEngine(options)
	var contract []*check
	for _, rule := range rules.Enabled() {
		switch rule.Style {
		case catalog.Contract:
			contract = append(contract, &check{Rule: rule, question: engine.newQuestion(rule.Package+".findings", rule.Params)})
		case catalog.Conftest:
			engine.conftest = append(engine.conftest, rule)
		}
	}
	engine.catalog, engine.router = rules, newRouter(contract, options.Settings.Workloads)
	if len(rules.OwnModules) > 0 {
		engine.own, err = compileOwn(rules.OwnModules, options.Settings)
	}
	return engine, err
}

// takeMachine returns a machine for the caller alone, who puts it back into idle.
func (e *Engine) takeMachine() *plan.Machine {
	if machine, found := e.idle.Get().(*plan.Machine); found {
		return machine
	}
	return e.planned.NewMachine()
}

// Judge returns the findings of every rule. A finding names its set only if its rule looks at other objects.
// It calls judged once for each object of each set.
func (e *Engine) Judge(ctx context.Context, sets []*manifest.Set, judged func()) ([]manifest.Finding, error) {
	findings := slices.Concat(parallel.Map(e.jobsFor(sets), func(job job) []manifest.Finding {
		defer judged()
		return e.judge(ctx, &job)
	})...)
	for _, rule := range e.conftest {
		findings = append(findings, e.runConftest(ctx, rule, sets)...)
	}
	return findings, ctx.Err()
}

func (e *Engine) judge(ctx context.Context, job *job) (findings []manifest.Finding) {
	if ctx.Err() != nil {
		return nil
	}
	machine := e.takeMachine()
	defer e.idle.Put(machine)
	job.prepare(machine)
	for _, check := range e.router.route(job) {
		var value *ast.Term
		var err error
		if check.Own {
			value, err = check.watchdog.run(ctx, ownRuleLimit, func(ctx context.Context) (*ast.Term, error) { return job.interpret(ctx, e.own, check.question) })
		} else {
			value, err = e.answer(ctx, job, machine, check.question)
		}
		findings = append(findings, check.findings(job, value, err)...)
	}
	return findings
}

// answer returns a built-in rule's value, or nil. A plan evaluates all of a rule such as `p[key]`, and so can meet
// a conflict that the interpreter never reaches. The interpreter then answers, or says where the fault is.
func (e *Engine) answer(ctx context.Context, job *job, machine *plan.Machine, asked question) (*ast.Term, error) {
	machine.Facts[paramsFact] = asked.params
	if value, err := machine.Evaluate(asked.rule); err == nil {
		return value.Term(), nil
	}
	builtIn, err := e.builtIn()
	if err != nil {
		return nil, err
	}
	return job.interpret(ctx, builtIn, asked)
}
