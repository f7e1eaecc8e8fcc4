package engine

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
)

// ownRuleLimit is how long a user's rule may take on one object.
const ownRuleLimit = 5 * time.Second

// errRanAway is the failure of a rule on every object after the one on which it was stopped.
var errRanAway = errors.New("it ran away, and was not tried again")

// watchdog stops a rule that runs away, and then keeps it from costing the same time on every other object.
type watchdog struct {
	tripped atomic.Bool
}

func (w *watchdog) run(ctx context.Context, limit time.Duration, work func(context.Context) (*ast.Term, error)) (*ast.Term, error) {
	if w.tripped.Load() {
		return nil, errRanAway
	}
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	value, err := work(ctx)
	if ctx.Err() != nil {
		w.tripped.Store(true)
		return nil, fmt.Errorf("it ran past the limit of %s", limit.Round(time.Second))
	}
	return value, err
}

// cancellation lets OPA see that a context is done.
type cancellation struct {
	ctx context.Context
}

func (c cancellation) Cancel()         {}
func (c cancellation) Cancelled() bool { return c.ctx.Err() != nil }
