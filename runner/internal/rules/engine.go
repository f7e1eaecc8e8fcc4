// Package rules evaluates Rego rules on sets of objects.
package rules

import (
	"context"
	"fmt"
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
	jobs := e.plan(sets)
	builtIn, err := compileBuiltIn(neededFiles(jobs), e.options.Settings, "policy")
	if err != nil {
		return nil, err
	}

	findings := parallel.Map(jobs, func(job job) []manifest.Finding {
		defer judged()
		if ctx.Err() != nil {
			return nil
		}
		return e.judge(ctx, builtIn, job)
	})
	for _, rule := range e.conftest {
		findings = append(findings, e.runConftest(ctx, rule, sets))
	}
	return slices.Concat(findings...), ctx.Err()
}

// plan routes each object to its rules. An object that sets share meets the rules that look at nothing else only once.
func (e *Engine) plan(sets []*manifest.Set) []job {
	var jobs []job
	var repeats []bool
	seen := map[*manifest.Object]bool{}
	for _, set := range sets {
		scope := newScope(set)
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

// neededFiles returns the Rego of the built-in rules that have something to judge.
func neededFiles(jobs []job) catalog.Files {
	files, seen := catalog.Files{}, map[*check]bool{}
	for _, job := range jobs {
		for _, check := range job.checks {
			if !seen[check] && !check.Own {
				seen[check] = true
				maps.Copy(files, check.Files())
			}
		}
	}
	return files
}

func (e *Engine) judge(ctx context.Context, builtIn *program, job job) []manifest.Finding {
	if len(job.checks) == 0 {
		return nil
	}
	var findings []manifest.Finding
	builtInRequest, ownRequest := newRequest(builtIn, job.scope, job.object), (*request)(nil)
	for _, check := range job.checks {
		var value ast.Value
		var err error
		if check.Own {
			if ownRequest == nil {
				ownRequest = newRequest(e.own, job.scope, job.object)
			}
			value, err = check.watchdog.run(ctx, ownRuleLimit, func(ctx context.Context) (ast.Value, error) {
				return ownRequest.evaluate(ctx, check.query, check.params)
			})
		} else {
			value, err = builtInRequest.evaluate(ctx, check.query, check.params)
		}
		findings = append(findings, check.findings(job, value, err)...)
	}
	return findings
}

// Ask evaluates a rule of a built-in library, such as "lib.relations.edges", for each object of
// each set. An answer is JSON values, and nil where the rule is undefined.
func Ask(ctx context.Context, settings catalog.Settings, rule string, sets []*manifest.Set) ([][]any, error) {
	library, err := compileBuiltIn(catalog.Files{"ask.rego": "package ask\n\nanswer := data." + rule}, settings, "ask")
	if err != nil {
		return nil, err
	}
	query := queryFor("ask.answer")
	answers := make([][]any, len(sets))
	for index, set := range sets {
		scope := newScope(set)
		failures := make([]error, len(set.Objects))
		answers[index] = make([]any, len(set.Objects))
		parallel.Times(len(set.Objects), func(position int) {
			value, err := newRequest(library, scope, set.Objects[position]).evaluate(ctx, query, ast.InternedEmptyObject)
			if failures[position] = err; value != nil {
				answers[index][position], failures[position] = ast.JSON(value)
			}
		})
		for position, err := range failures {
			if err != nil {
				return nil, fmt.Errorf("%s: %w", set.Objects[position], err)
			}
		}
	}
	return answers, nil
}
