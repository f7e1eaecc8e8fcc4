package engine

import (
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// recentTerms lets equal parts of objects be one term. That more than halves their memory, and makes comparing them instant.
var recentTerms [1 << 15]atomic.Pointer[ast.Term]

// toTerm converts a JSON value, in which terms may stand for parts that are converted already.
func toTerm(value any) *ast.Term {
	switch value := value.(type) {
	case *ast.Term:
		return value
	case string:
		return sharedString(value)
	case map[string]any:
		items := make([][2]*ast.Term, 0, len(value))
		for key, field := range value {
			items = append(items, ast.Item(sharedString(key), toTerm(field)))
		}
		return shared(ast.NewObject(items...))
	case []any:
		items := make([]*ast.Term, len(value))
		for index, item := range value {
			items[index] = toTerm(item)
		}
		return shared(ast.NewArray(items...))
	default:
		return shared(ast.MustInterfaceToValue(value))
	}
}

// objectTerms holds objects as OPA's values.
type objectTerms map[*manifest.Object]*ast.Term

func termsOf(sets []*manifest.Set) objectTerms {
	terms := objectTerms{}
	var objects []*manifest.Object
	for _, set := range sets {
		for _, object := range visibleIn(set) {
			if _, listed := terms[object]; !listed {
				objects, terms[object] = append(objects, object), nil
			}
		}
	}
	for index, term := range parallel.Map(objects, func(object *manifest.Object) *ast.Term { return toTerm(object.Decoded) }) {
		terms[objects[index]] = term
	}
	return terms
}

func shared(value ast.Value) *ast.Term {
	slot := &recentTerms[value.Hash()&(len(recentTerms)-1)]
	term := slot.Load()
	if term == nil || !ast.ValueEqual(term.Value, value) {
		term = ast.NewTerm(value)
		slot.Store(term)
	}
	return term
}

// sharedString is shared without the allocation that putting a string into an interface takes.
func sharedString(text string) *ast.Term {
	if term := recentTerms[ast.String(text).Hash()&(len(recentTerms)-1)].Load(); term != nil {
		if recent, isText := term.Value.(ast.String); isText && string(recent) == text {
			return term
		}
	}
	return shared(ast.String(text))
}
