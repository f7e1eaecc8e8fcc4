package rules

import (
	"context"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var (
	answerVar = ast.Var("answer")
	libTerm   = ast.StringTerm("lib")

	objectKey, namespaceKey = ast.StringTerm("object"), ast.StringTerm("namespace")
	paramsKey, completeKey  = ast.StringTerm("params"), ast.StringTerm("complete")

	// All data comes through a baseData, so one empty store and transaction serve every query.
	emptyStore       = inmem.New()
	emptyTransaction = storage.NewTransactionOrDie(context.Background(), emptyStore)
)

// queryFor asks for the value of a rule such as "policy.latest_tag.findings".
func queryFor(rule string) ast.Body {
	return queryOf(ast.MustParseRef("data." + rule))
}

func queryOf(ref ast.Ref) ast.Body {
	return ast.NewBody(ast.Equality.Expr(ast.NewTerm(ref), ast.NewTerm(answerVar)))
}

// request is one object put to the rules of one program, which share what libraries work out about it.
type request struct {
	data                        *baseData
	object, namespace, complete *ast.Term
	libraries                   topdown.VirtualCache
}

func newRequest(program *program, scope *scope, object *manifest.Object) *request {
	return &request{
		data:      &baseData{program: program, scope: scope},
		object:    scope.termOf(object),
		namespace: ast.StringTerm(object.Namespace),
		complete:  ast.InternedTerm(scope.set.Complete),
		libraries: topdown.NewVirtualCache(),
	}
}

func (r *request) evaluate(ctx context.Context, query ast.Body, params *ast.Term) (ast.Value, error) {
	input := ast.ObjectTerm(
		ast.Item(objectKey, r.object), ast.Item(namespaceKey, r.namespace),
		ast.Item(paramsKey, params), ast.Item(completeKey, r.complete),
	)
	value, err := r.data.program.evaluate(ctx, query, input, r.data, &sharingCache{libraries: r.libraries, rule: topdown.NewVirtualCache()})
	if failure := r.data.failure; failure != nil {
		// What libraries worked out from half an index must not reach the next rule.
		r.data.failure, r.libraries = nil, topdown.NewVirtualCache()
		return nil, failure
	}
	return value, err
}

// evaluate returns the query's answer, or nil when it is undefined.
func (p *program) evaluate(ctx context.Context, query ast.Body, input *ast.Term, data topdown.BaseCache, cache topdown.VirtualCache) (answer ast.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	err = topdown.NewQuery(query).
		WithCompiler(p.compiler).
		WithStore(emptyStore).
		WithTransaction(emptyTransaction).
		WithInput(input).
		WithBaseCache(data).
		WithVirtualCache(cache).
		WithMetrics(metrics.NoOp()).
		WithCancel(cancellation{ctx}).
		Iter(ctx, func(result topdown.QueryResult) error {
			answer = result[answerVar].Value
			return nil
		})
	return answer, err
}

// sharingCache lets the queries about one object share libraries' results. A rule's own results
// stay with its query, since they depend on its parameters, and so does all that happens under `with`.
type sharingCache struct {
	libraries, rule topdown.VirtualCache
	withDepth       int
}

func (c *sharingCache) holder(ref ast.Ref) topdown.VirtualCache {
	if c.withDepth == 0 && len(ref) > 1 && ref[1].Equal(libTerm) {
		return c.libraries
	}
	return c.rule
}

func (c *sharingCache) Get(ref ast.Ref) (*ast.Term, bool) { return c.holder(ref).Get(ref) }
func (c *sharingCache) Put(ref ast.Ref, value *ast.Term)  { c.holder(ref).Put(ref, value) }
func (c *sharingCache) Keys() []ast.Ref                   { return c.rule.Keys() }

func (c *sharingCache) Push() {
	c.withDepth++
	c.rule.Push()
}

func (c *sharingCache) Pop() {
	c.withDepth--
	c.rule.Pop()
}
