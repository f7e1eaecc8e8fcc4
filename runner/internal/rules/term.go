package rules

import (
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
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

// restorer undoes toTerm. Parts that shared a term mostly come to share a value, so none may be changed afterwards.
type restorer [len(recentTerms)]atomic.Pointer[restored]

type restored struct {
	term  *ast.Term
	value any
}

func (r *restorer) fromTerm(term *ast.Term) any {
	slot := &r[term.Hash()&(len(r)-1)]
	recent := slot.Load()
	if recent == nil || recent.term != term {
		recent = &restored{term, r.convert(term)}
		slot.Store(recent)
	}
	return recent.value
}

// convert gives numbers the types that parsing does, which ast.JSON does not.
func (r *restorer) convert(term *ast.Term) any {
	switch value := term.Value.(type) {
	case ast.Object:
		fields := make(map[string]any, value.Len())
		value.Foreach(func(key, field *ast.Term) {
			name, _ := key.Value.(ast.String)
			fields[string(name)] = r.fromTerm(field)
		})
		return fields
	case *ast.Array:
		items := make([]any, value.Len())
		for index := range items {
			items[index] = r.fromTerm(value.Elem(index))
		}
		return items
	case ast.String:
		return string(value)
	case ast.Boolean:
		return bool(value)
	case ast.Number:
		if whole, isWhole := value.Int64(); isWhole {
			return whole
		}
		fraction, _ := value.Float64()
		return fraction
	default:
		return nil
	}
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
