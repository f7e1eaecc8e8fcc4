package rules

import (
	"github.com/open-policy-agent/opa/v1/ast"
)

// toTerm converts a JSON value, in which terms may stand for parts that are converted already.
func toTerm(value any) *ast.Term {
	switch value := value.(type) {
	case *ast.Term:
		return value
	case map[string]any:
		items := make([][2]*ast.Term, 0, len(value))
		for key, field := range value {
			items = append(items, ast.Item(ast.InternedTerm(key), toTerm(field)))
		}
		return ast.ObjectTerm(items...)
	case []any:
		items := make([]*ast.Term, len(value))
		for index, item := range value {
			items[index] = toTerm(item)
		}
		return ast.ArrayTerm(items...)
	default:
		return ast.NewTerm(ast.MustInterfaceToValue(value))
	}
}
