package engine

import (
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
	programs, err := compileBuiltIn(catalog.Libraries(settings, []string{"data." + rule}, nil), settings, []string{rule})
	if err != nil {
		return nil, err
	}
	asked, idle := newQuestion(rule, nil), newWorkers()
	answers := make([][]any, len(sets))
	terms := termsOf(sets)
	for index, set := range sets {
		scope, objects := newScope(set, terms), set.Objects
		failures := make([]error, len(objects))
		answers[index] = make([]any, len(objects))
		parallel.Times(len(objects), func(position int) {
			idle.with(func(workerOf func(*program) *worker) {
				worker := workerOf(programs[0])
				worker.turnTo(scope, objects[position])
				value, err := worker.answer(ctx, asked)
				if failures[position] = err; value != nil {
					answers[index][position], failures[position] = ast.JSON(value.Value)
				}
			})
		})
		for position, err := range failures {
			if err != nil {
				return nil, fmt.Errorf("%s: %w", objects[position], err)
			}
		}
	}
	return answers, nil
}
