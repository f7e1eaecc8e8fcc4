package engine

import (
	"context"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/plan"
)

// Ask evaluates a rule of a built-in library, such as "lib.relations.edges", for each object of
// each set. An answer is JSON values, and nil where the rule is undefined.
func Ask(ctx context.Context, settings catalog.Settings, rule string, sets []*manifest.Set) ([][]any, error) {
	return newEngine(Options{Settings: settings}).ask(ctx, rule, sets)
}

func (e *Engine) ask(ctx context.Context, rule string, sets []*manifest.Set) ([][]any, error) {
	jobs := e.jobsFor(sets)
	all, failures := make([]any, len(jobs)), make([]error, len(jobs))
	parallel.Times(len(jobs), func(index int) {
		e.withMachine(func(machine *plan.Machine) {
			value, err := e.answer(ctx, new(jobs[index]), machine, newQuestion(machine, rule, nil))
			if failures[index] = err; value != nil {
				all[index], failures[index] = ast.JSON(value.Value)
			}
		})
	})
	for index, err := range failures {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", jobs[index].object, err)
		}
	}
	answers := make([][]any, len(sets))
	for index, set := range sets {
		answers[index], all = all[:len(set.Objects)], all[len(set.Objects):]
	}
	return answers, nil
}
