package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Ask evaluates a rule of a built-in library, such as "lib.relations.edges", for each object of
// each set. An answer is JSON values, and nil where the rule is undefined.
func Ask(ctx context.Context, settings catalog.Settings, rule string, sets []*manifest.Set) ([][]any, error) {
	return newEngine(Options{Settings: settings}).ask(ctx, rule, sets)
}

func (e *Engine) ask(ctx context.Context, rule string, sets []*manifest.Set) ([][]any, error) {
	jobs, asked := e.jobsFor(sets), e.newQuestion(rule, nil)
	all, failures := make([]any, len(jobs)), make([]error, len(jobs))
	parallel.Times(len(jobs), func(index int) {
		machine := e.takeMachine()
		defer e.idle.Put(machine)
		jobs[index].prepare(machine)
		value, err := e.answer(ctx, &jobs[index], machine, asked)
		if value != nil {
			all[index], err = ast.JSON(value.Value)
		}
		if err != nil {
			failures[index] = fmt.Errorf("%s: %w", jobs[index].object, err)
		}
	})
	answers := make([][]any, len(sets))
	for index, set := range sets {
		answers[index], all = all[:len(set.Objects)], all[len(set.Objects):]
	}
	return answers, cmp.Or(failures...)
}
