package native

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/cel"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// celCostLimit stops an expression that runs away. It is the API server's budget for one custom resource.
const celCostLimit = 10_000_000

func celExpression(params map[string]any) (check, error) {
	object := cel.MapType(cel.StringType, cel.DynType)
	environment, err := cel.NewEnv(cel.Variable("object", object), cel.Variable("objects", cel.ListType(object)))
	if err != nil {
		return nil, err
	}
	expression, _ := params["check"].(string)
	compiled, issues := environment.Compile(expression)
	if issues.Err() != nil {
		return nil, issues.Err()
	}
	program, err := environment.Program(compiled, cel.CostLimit(celCostLimit))
	if err != nil {
		return nil, err
	}
	return func(set *manifest.Set, objects []*manifest.Object) []manifest.Finding {
		value := func(object *manifest.Object) any { return withDoubles(object.Decoded) }
		all := parallel.Map(slices.Concat(set.Objects, set.Context), value)
		return slices.Concat(parallel.Map(objects, func(object *manifest.Object) []manifest.Finding {
			if message := evaluate(program, value(object), all); message != "" {
				return []manifest.Finding{{Message: message, Object: object}}
			}
			return nil
		})...)
	}, nil
}

// evaluate returns the expression's complaint, or why it gave no answer.
func evaluate(program cel.Program, object any, objects []any) string {
	result, _, err := program.Eval(map[string]any{"object": object, "objects": objects})
	if err != nil {
		return fmt.Sprintf("the CEL expression failed: %v", err)
	}
	message, isText := result.Value().(string)
	if !isText {
		return fmt.Sprintf("the CEL expression gave a %s, but must give a string", result.Type().TypeName())
	}
	return message
}

// withDoubles makes every number a double, which is what expressions written for kube-linter compute with.
func withDoubles(value any) any {
	switch value := value.(type) {
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			fields[key] = withDoubles(field)
		}
		return fields
	case []any:
		items := make([]any, len(value))
		for index, item := range value {
			items[index] = withDoubles(item)
		}
		return items
	case int64:
		return float64(value)
	default:
		return value
	}
}
