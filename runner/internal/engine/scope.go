package engine

import (
	"cmp"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/plan"
)

// scope is a set as Rego sees it. All cores share it.
type scope struct {
	set   *manifest.Set
	facts plan.Facts
	// values holds the objects of every set of the run.
	values map[*manifest.Object]*plan.Value

	interpreted func() *interpretedSet
	byIdentity  func() map[manifest.Identity]*manifest.Object
}

func (e *Engine) scopesOf(sets []*manifest.Set) []*scope {
	values := convertObjects(sets, func(object *manifest.Object) *plan.Value { return e.value(object.Decoded) })
	terms := sync.OnceValue(func() map[*manifest.Object]ast.Value {
		return convertObjects(sets, func(object *manifest.Object) ast.Value { return ast.MustInterfaceToValue(object.Decoded) })
	})
	settings := e.value(e.options.Settings.Values())
	return parallel.Map(sets, func(set *manifest.Set) *scope {
		machine := e.takeMachine()
		defer e.idle.Put(machine)
		machine.Facts = plan.Facts{}
		machine.Give("input", setFacts(set))
		machine.Give("data", map[string]any{"inventory": inventoryOf(set, values), "lib.settings": settings})
		made := &scope{set: set, facts: machine.Facts, values: values}
		made.interpreted = sync.OnceValue(func() *interpretedSet { return newInterpretedSet(set, terms()) })
		made.byIdentity = sync.OnceValue(made.identify)
		return made
	})
}

func (e *Engine) value(from any) *plan.Value {
	machine := e.takeMachine()
	defer e.idle.Put(machine)
	return machine.Value(from)
}

// visibleIn lists what a set's rules can look up. Of two objects with one identity the later wins, as in a cluster.
func visibleIn(set *manifest.Set) []*manifest.Object {
	return slices.Concat(set.Context, set.Objects)
}

// convertObjects converts each object once, however many sets share it.
func convertObjects[Value any](sets []*manifest.Set, convert func(*manifest.Object) Value) map[*manifest.Object]Value {
	values := make(map[*manifest.Object]Value, manifest.Largest(sets))
	var objects []*manifest.Object
	for _, set := range sets {
		for _, object := range visibleIn(set) {
			if value, listed := values[object]; !listed {
				objects, values[object] = append(objects, object), value
			}
		}
	}
	for index, value := range parallel.Map(objects, convert) {
		values[objects[index]] = value
	}
	return values
}

// inventoryOf arranges a set as Gatekeeper's inventory.
func inventoryOf[Value any](set *manifest.Set, values map[*manifest.Object]Value) map[string]any {
	inventory := map[string]any{"cluster": map[string]any{}, "namespace": map[string]any{}}
	for _, object := range visibleIn(set) {
		path := []string{"cluster", object.APIVersion, object.Kind}
		if object.Namespace != "" {
			path = []string{"namespace", object.Namespace, object.APIVersion, object.Kind}
		}
		branch(inventory, path)[cmp.Or(object.Name, manifest.Text(object.Decoded, "metadata", "generateName"))] = values[object]
	}
	return inventory
}

func (s *scope) identify() map[manifest.Identity]*manifest.Object {
	objects := make(map[manifest.Identity]*manifest.Object, len(s.set.Objects))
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
