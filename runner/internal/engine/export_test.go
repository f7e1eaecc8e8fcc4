package engine

import (
	"context"
	"errors"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/plan"
)

// WithPlan replaces the plan. With an empty one the interpreter answers for every rule.
func (e *Engine) WithPlan(text string) *Engine {
	e.planned = plan.Load(text, Facts)
	for e.idle.Get() != nil {
		continue
	}
	return e
}

// WithoutInterpreter makes a finding of each failure of the plan.
func (e *Engine) WithoutInterpreter() *Engine {
	e.builtIn = func() (*interpreter, error) { return nil, errors.New("the plan failed") }
	return e
}

// Edges asks what the topology does.
func (e *Engine) Edges(ctx context.Context, sets []*manifest.Set) ([][]any, error) {
	return e.ask(ctx, "lib.relations.edges", sets)
}
