package rules

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

var inventoryTerm = ast.StringTerm("inventory")

// scope is a set as Rego sees it. Its parts are built when first read, once, and are then shared by all cores.
type scope struct {
	set     *manifest.Set
	objects func() *converted
	indexes sync.Map
}

type converted struct {
	inventory  ast.Value
	terms      map[*manifest.Object]*ast.Term
	byIdentity map[manifest.Identity]*manifest.Object
}

func newScope(set *manifest.Set) *scope {
	return &scope{set: set, objects: sync.OnceValue(func() *converted { return convert(set) })}
}

// convert lays the set out as Gatekeeper's inventory. Of two objects with one identity the later wins, as in a cluster.
func convert(set *manifest.Set) *converted {
	objects := slices.Concat(set.Context, set.Objects)
	terms := parallel.Map(objects, func(object *manifest.Object) *ast.Term { return toTerm(object.Decoded) })
	result := &converted{
		terms:      make(map[*manifest.Object]*ast.Term, len(objects)),
		byIdentity: make(map[manifest.Identity]*manifest.Object, len(objects)),
	}
	inventory := map[string]any{"cluster": map[string]any{}, "namespace": map[string]any{}}
	for index, object := range objects {
		result.terms[object], result.byIdentity[object.Identity()] = terms[index], object
		path := []string{"cluster", object.APIVersion, object.Kind}
		if object.Namespace != "" {
			path = []string{"namespace", object.Namespace, object.APIVersion, object.Kind}
		}
		prefix, _ := manifest.Path{"metadata", "generateName"}.Lookup(object.Decoded).(string)
		branch(inventory, path)[cmp.Or(object.Name, prefix)] = terms[index]
	}
	result.inventory = toTerm(inventory).Value
	return result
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

func (s *scope) termOf(object *manifest.Object) *ast.Term {
	return s.objects().terms[object]
}

// indexPart names a rule of lib.index, or its share for one namespace.
type indexPart struct {
	program         *program
	rule, namespace ast.String
	whole           bool
}

type indexValue struct {
	once  sync.Once
	value ast.Value
	err   error
}

func (s *scope) index(part indexPart) (ast.Value, error) {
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
		data := &baseData{program: part.program, scope: s}
		entry.value, entry.err = part.program.evaluate(context.Background(), queryOf(ref), nil, data, topdown.NewVirtualCache())
		entry.err = cmp.Or(entry.err, data.failure)
	})
	return entry.value, entry.err
}

// baseData answers one goroutine's reads of data.inventory and the pinned index. OPA asks it before
// its store, which could hold neither sets nor values that are worked out on demand.
type baseData struct {
	program *program
	scope   *scope

	// failure is the first error in building an index, for which OPA's interface has no room.
	failure error
}

func (d *baseData) Put(ast.Ref, ast.Value) {}

func (d *baseData) Get(ref ast.Ref) ast.Value {
	switch {
	case len(ref) > 1 && ref[1].Equal(inventoryTerm):
		return find(d.scope.objects().inventory, ref[2:])
	case len(ref) > len(indexRoot) && ref[1].Equal(pinnedTerm):
		part, rest := indexPart{program: d.program, whole: true}, ref[len(indexRoot)+1:]
		part.rule, _ = ref[len(indexRoot)].Value.(ast.String)
		if len(rest) > 0 {
			if namespace, isText := rest[0].Value.(ast.String); isText {
				part.namespace, part.whole, rest = namespace, false, rest[1:]
			}
		}
		value, err := d.scope.index(part)
		d.failure = cmp.Or(d.failure, err)
		return find(value, rest)
	default:
		return nil
	}
}

func find(value ast.Value, path ast.Ref) ast.Value {
	if value == nil {
		return nil
	}
	found, err := value.Find(path)
	if err != nil {
		return nil
	}
	return found
}
