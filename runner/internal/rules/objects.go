package rules

import (
	"reflect"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// objectTerms holds objects as OPA's values.
type objectTerms map[*manifest.Object]*ast.Term

// borrow moves the content of the sets' objects into terms, until giveBack is called. Go's maps are two thirds of a large
// run's heap, and the collector would otherwise go through them again and again while OPA makes garbage.
func (terms objectTerms) borrow(sets []*manifest.Set) (giveBack func()) {
	var objects []*manifest.Object
	for _, set := range sets {
		for _, object := range visibleIn(set) {
			if _, listed := terms[object]; !listed {
				objects, terms[object] = append(objects, object), nil
			}
		}
	}
	converted := parallel.Map(objects, func(object *manifest.Object) *ast.Term {
		term := toTerm(object.Decoded)
		if reflect.ValueOf(object.Value).UnsafePointer() == reflect.ValueOf(object.Decoded).UnsafePointer() {
			object.Value = nil
		}
		object.Decoded = nil
		return term
	})
	for index, term := range converted {
		terms[objects[index]] = term
	}
	return func() {
		clear(terms)
		var values restorer
		parallel.Times(len(objects), func(index int) {
			object := objects[index]
			object.Decoded, _ = values.fromTerm(converted[index]).(map[string]any)
			if converted[index] = nil; object.Value == nil {
				object.Value = object.Decoded
			}
		})
	}
}
