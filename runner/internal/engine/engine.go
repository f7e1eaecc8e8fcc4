// Package engine evaluates Rego rules on sets of objects.
package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// RuleEvaluationError is the id under which a rule's own failure is reported.
const RuleEvaluationError = "evaluation-error"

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

	// own is compiled apart from the built-in rules, so that a library of the user's cannot change them.
	own *program
}

// New fails when the user's Rego does not compile.
func New(rules *catalog.Catalog, options Options) (*Engine, error) {
	engine := &Engine{options: options, catalog: rules}
	var contract []*catalog.Rule
	for _, rule := range rules.Enabled() {
		switch rule.Style {
		case catalog.Contract:
			contract = append(contract, rule)
		case catalog.Conftest:
			engine.conftest = append(engine.conftest, rule)
		case catalog.Native:
		}
	}
	engine.router = newRouter(contract, options.Settings.Workloads)
	if len(rules.OwnModules) == 0 {
		return engine, nil
	}
	var err error
	engine.own, err = compileOwn(rules.OwnModules, options.Settings)
	return engine, err
}

// job is the work on one object in one set.
type job struct {
	scope  *scope
	object *manifest.Object
	checks []*check
}

// Judge returns the findings of every rule. Those that hold whatever the set name none.
// It calls judged once for each object of each set.
func (e *Engine) Judge(ctx context.Context, sets []*manifest.Set, judged func()) ([]manifest.Finding, error) {
	findings, err := e.runContract(ctx, sets, judged)
	if err != nil {
		return nil, err
	}
	for _, rule := range e.conftest {
		findings = append(findings, e.runConftest(ctx, rule, sets)...)
	}
	return findings, ctx.Err()
}

func (e *Engine) runContract(ctx context.Context, sets []*manifest.Set, judged func()) ([]manifest.Finding, error) {
	jobs := e.plan(sets, termsOf(sets))
	if err := e.compileFor(jobs); err != nil {
		return nil, err
	}
	idle := newWorkers()
	return slices.Concat(parallel.Map(jobs, func(job job) (found []manifest.Finding) {
		defer judged()
		if ctx.Err() == nil {
			idle.with(func(workerOf func(*program) *worker) { found = judge(ctx, job, workerOf) })
		}
		return found
	})...), nil
}

// plan routes each object to its rules. An object that sets share meets the rules that look at nothing else only once.
func (e *Engine) plan(sets []*manifest.Set, terms objectTerms) []job {
	var jobs []job
	var repeats []bool
	seen := map[*manifest.Object]bool{}
	for _, set := range sets {
		scope := newScope(set, terms)
		for _, object := range set.Objects {
			jobs = append(jobs, job{scope: scope, object: object})
			repeats = append(repeats, seen[object])
			seen[object] = true
		}
	}
	parallel.Times(len(jobs), func(index int) {
		jobs[index].checks = e.router.route(jobs[index].object, repeats[index])
	})
	return jobs
}

// compileFor gives a program to each rule that has something to judge. The rules that look at
// other objects share few libraries with the rest, so the two are compiled side by side.
func (e *Engine) compileFor(jobs []job) error {
	needed := map[*check]bool{}
	for _, job := range jobs {
		for _, check := range job.checks {
			needed[check] = true
		}
	}
	files, entries, side := catalog.Files{}, make([][]string, 2), map[bool]int{false: 0, true: 1}
	for check := range needed {
		if !check.Own {
			maps.Copy(files, check.Files())
			entries[side[check.readsSet()]] = append(entries[side[check.readsSet()]], check.Package+".findings")
		}
	}
	programs, err := compileBuiltIn(files, e.options.Settings, entries...)
	if err != nil {
		return err
	}
	for check := range needed {
		if check.program = e.own; !check.Own {
			check.program = programs[side[check.readsSet()]]
		}
	}
	return nil
}

func judge(ctx context.Context, job job, workerOf func(*program) *worker) []manifest.Finding {
	var findings []manifest.Finding
	for _, check := range job.checks {
		worker := workerOf(check.program)
		worker.turnTo(job.scope, job.object)
		var value *ast.Term
		var err error
		if check.Own {
			value, err = check.watchdog.run(ctx, ownRuleLimit, func(ctx context.Context) (*ast.Term, error) { return worker.answer(ctx, check.question) })
		} else {
			value, err = worker.answer(ctx, check.question)
		}
		findings = append(findings, check.findings(job, value, err)...)
	}
	return findings
}
