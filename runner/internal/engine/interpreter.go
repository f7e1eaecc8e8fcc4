package engine

import (
	"context"
	"fmt"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var indexRef = ast.Ref{ast.DefaultRootDocument, ast.StringTerm("lib"), ast.StringTerm("index")}

// interpreter evaluates compiled Rego with stock OPA.
type interpreter struct {
	compiler *ast.Compiler
	queries  sync.Map

	// sharesIndex says that lib.index is the built-in one, which never reads `input`, and so is the same for all of a set's objects.
	sharesIndex bool

	// All data comes through a topdown.BaseCache, so the store stays empty.
	store       storage.Store
	transaction storage.Transaction
}

func newInterpreter(compiler *ast.Compiler, sharesIndex bool) *interpreter {
	store := inmem.New()
	return &interpreter{compiler: compiler, sharesIndex: sharesIndex, store: store, transaction: storage.NewTransactionOrDie(context.Background(), store)}
}

// evaluate returns the value of a rule such as "data.main.deny", or nil when it is undefined.
func (i *interpreter) evaluate(ctx context.Context, rule string, input *ast.Term, data fixedData, cache topdown.VirtualCache) (answer *ast.Term, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	query, found := i.queries.Load(rule)
	if !found {
		query, _ = i.queries.LoadOrStore(rule, ast.MustParseBody(rule+" = answer"))
	}
	err = topdown.NewQuery(query.(ast.Body)).
		WithCompiler(i.compiler).
		WithStore(i.store).
		WithTransaction(i.transaction).
		WithInput(input).
		WithBaseCache(data).
		WithVirtualCache(cache).
		WithMetrics(metrics.NoOp()).
		WithCancel(cancellation{ctx}).
		Iter(ctx, func(result topdown.QueryResult) error {
			answer = result["answer"]
			return nil
		})
	return answer, err
}

func toTerm(value any) *ast.Term {
	return ast.NewTerm(ast.MustInterfaceToValue(value))
}

// fixedData is the whole of `data`.
type fixedData struct {
	root ast.Value
}

func dataOf(set *manifest.Set, values map[*manifest.Object]ast.Value) fixedData {
	return fixedData{ast.MustInterfaceToValue(map[string]any{"inventory": inventoryOf(set, values)})}
}

func (d fixedData) Put(ast.Ref, ast.Value) {}

func (d fixedData) Get(ref ast.Ref) ast.Value {
	found, _ := d.root.Find(ref[1:])
	return found
}

// interpretedSet is a set in OPA's values.
type interpretedSet struct {
	facts  map[string]any
	values map[*manifest.Object]ast.Value
	data   fixedData

	mutex   sync.Mutex
	indexes map[*interpreter]topdown.VirtualCache
}

func newInterpretedSet(set *manifest.Set, values map[*manifest.Object]ast.Value) *interpretedSet {
	facts := setFacts(set)
	for key, fact := range facts {
		facts[key] = ast.MustInterfaceToValue(fact)
	}
	return &interpretedSet{facts: facts, values: values, data: dataOf(set, values), indexes: map[*interpreter]topdown.VirtualCache{}}
}

func (s *interpretedSet) cacheFor(rules *interpreter) topdown.VirtualCache {
	if !rules.sharesIndex {
		return topdown.NewVirtualCache()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.indexes[rules] == nil {
		s.indexes[rules] = topdown.NewVirtualCache()
	}
	return &queryCache{VirtualCache: topdown.NewVirtualCache(), shared: s.indexes[rules], mutex: &s.mutex}
}

// queryCache is OPA's cache for one query, except that it keeps lib.index in a cache of the whole set.
// Otherwise each object would build the index again.
type queryCache struct {
	topdown.VirtualCache
	shared topdown.VirtualCache
	mutex  *sync.Mutex
	// withs counts the `with` expressions being evaluated. One may replace what the index reads, so nothing is shared inside it.
	withs int
}

func (c *queryCache) Push() { c.withs++; c.VirtualCache.Push() }
func (c *queryCache) Pop()  { c.withs--; c.VirtualCache.Pop() }

func (c *queryCache) isShared(key ast.Ref) bool {
	return c.withs == 0 && key.HasPrefix(indexRef)
}

func (c *queryCache) Get(key ast.Ref) (*ast.Term, bool) {
	if !c.isShared(key) {
		return c.VirtualCache.Get(key)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.shared.Get(key)
}

func (c *queryCache) Put(key ast.Ref, value *ast.Term) {
	if !c.isShared(key) {
		c.VirtualCache.Put(key, value)
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.shared.Put(key, value)
}
