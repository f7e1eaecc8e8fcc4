package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

var inventoryTerm = ast.StringTerm("inventory")

// scope is a set as Rego sees it. Its parts are built when first read, once, and are then shared by all cores.
type scope struct {
	set *manifest.Set

	// terms holds the objects of every set of the run.
	terms objectTerms

	facts      func() [][2]*ast.Term
	inventory  func() ast.Value
	byIdentity func() map[manifest.Identity]*manifest.Object
	indexes    sync.Map
}

func newScope(set *manifest.Set, terms objectTerms) *scope {
	made := &scope{set: set, terms: terms}
	made.inventory, made.byIdentity = sync.OnceValue(made.layOut), sync.OnceValue(made.identify)
	made.facts = sync.OnceValue(func() (items [][2]*ast.Term) {
		for key, value := range setFacts(set) {
			items = append(items, ast.Item(sharedString(key), toTerm(value)))
		}
		return items
	})
	return made
}

// visibleIn lists what a set's rules can look up. Of two objects with one identity the later wins, as in a cluster.
func visibleIn(set *manifest.Set) []*manifest.Object {
	return slices.Concat(set.Context, set.Objects)
}

// layOut arranges the set as Gatekeeper's inventory.
func (s *scope) layOut() ast.Value {
	inventory := map[string]any{"cluster": map[string]any{}, "namespace": map[string]any{}}
	for _, object := range visibleIn(s.set) {
		path := []string{"cluster", object.APIVersion, object.Kind}
		if object.Namespace != "" {
			path = []string{"namespace", object.Namespace, object.APIVersion, object.Kind}
		}
		name, term := object.Name, s.terms[object]
		if metadata := field(term, "metadata"); name == "" && metadata != nil {
			name = text(metadata, "generateName")
		}
		branch(inventory, path)[name] = term
	}
	return toTerm(inventory).Value
}

func (s *scope) identify() map[manifest.Identity]*manifest.Object {
	objects := map[manifest.Identity]*manifest.Object{}
	for _, object := range visibleIn(s.set) {
		objects[object.Identity()] = object
	}
	return objects
}

// branch returns the map at path, which it makes if need be.
func branch(tree map[string]any, path []string) map[string]any {
	for _, key := range path {
		next, exists := tree[key].(map[string]any)
		if !exists {
			next = map[string]any{}
			tree[key] = next
		}
		tree = next
	}
	return tree
}

// indexPart names a rule of lib.index, or its share for one namespace.
type indexPart struct {
	program         *program
	rule, namespace ast.String
	whole           bool
}

type indexValue struct {
	once  sync.Once
	value *ast.Term
	err   error
}

func (s *scope) index(part indexPart, memo *memo) (*ast.Term, error) {
	stored, found := s.indexes.Load(part)
	if !found {
		stored, _ = s.indexes.LoadOrStore(part, &indexValue{})
	}
	entry, _ := stored.(*indexValue)
	entry.once.Do(func() {
		ref := indexRoot.Append(ast.NewTerm(part.rule))
		if !part.whole {
			ref = ref.Append(ast.NewTerm(part.namespace))
		}
		data := &baseData{program: part.program, scope: s, memo: memo}
		entry.value, entry.err = part.program.evaluate(context.Background(), queryOf(ref), nil, data, memo)
		entry.err = cmp.Or(entry.err, data.failure)
	})
	return entry.value, entry.err
}

// baseData answers one goroutine's reads of data.inventory and the pinned index. OPA asks it before
// its store, which could hold neither sets nor values that are worked out on demand.
type baseData struct {
	program *program
	scope   *scope
	memo    *memo

	// failure is the first error in building an index, for which OPA's interface has no room.
	failure error
}

func (d *baseData) Put(ast.Ref, ast.Value) {}

func (d *baseData) Get(ref ast.Ref) ast.Value {
	switch {
	case len(ref) > 1 && ref[1].Equal(inventoryTerm):
		return find(d.scope.inventory(), ref[2:])
	case len(ref) > len(indexRoot) && ref[1].Equal(pinnedTerm):
		part, rest := indexPart{program: d.program, whole: true}, ref[len(indexRoot)+1:]
		part.rule, _ = ref[len(indexRoot)].Value.(ast.String)
		if len(rest) > 0 {
			if namespace, isText := rest[0].Value.(ast.String); isText {
				part.namespace, part.whole, rest = namespace, false, rest[1:]
			}
		}
		value, err := d.scope.index(part, d.memo)
		d.failure = cmp.Or(d.failure, err)
		if value != nil {
			return find(value.Value, rest)
		}
	}
	return nil
}

func find(value ast.Value, path ast.Ref) ast.Value {
	found, err := value.Find(path)
	if err != nil {
		return nil
	}
	return found
}
