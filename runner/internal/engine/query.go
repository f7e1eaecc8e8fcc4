package engine

import (
	"context"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"
)

var (
	answerVar           = ast.Var("answer")
	libTerm, policyTerm = ast.StringTerm("lib"), ast.StringTerm("policy")

	// All data comes through a topdown.BaseCache, so one empty store and transaction serve every query.
	emptyStore       = inmem.New()
	emptyTransaction = storage.NewTransactionOrDie(context.Background(), emptyStore)
)

// refTo returns the reference to a rule such as "lib.index.pods". Starting a parser for each would show in a small run.
func refTo(rule string) ast.Ref {
	if strings.Contains(rule, "[") {
		return ast.MustParseRef("data." + rule)
	}
	ref := ast.DefaultRootRef.Copy()
	for step := range strings.SplitSeq(rule, ".") {
		ref = append(ref, ast.StringTerm(step))
	}
	return ref
}

// queryOf asks for the value of a rule.
func queryOf(ref ast.Ref) ast.Body {
	return ast.NewBody(ast.Equality.Expr(ast.NewTerm(ref), ast.NewTerm(answerVar)))
}

// evaluate returns the query's answer, or nil when it is undefined.
func (p *program) evaluate(ctx context.Context, query ast.Body, input *ast.Term, data topdown.BaseCache, cache topdown.VirtualCache) (answer *ast.Term, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	prepared := topdown.NewQuery(query).
		WithCompiler(p.compiler).
		WithStore(emptyStore).
		WithTransaction(emptyTransaction).
		WithInput(input).
		WithBaseCache(data).
		WithVirtualCache(cache).
		WithMetrics(metrics.NoOp())
	if ctx.Done() != nil {
		prepared.WithCancel(cancellation{ctx})
	}
	err = prepared.Iter(ctx, func(result topdown.QueryResult) error {
		answer = result[answerVar]
		return nil
	})
	return answer, err
}
