package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Template is the Rego of a Gatekeeper ConstraintTemplate. It runs offline, and within the limits of a user's rule.
type Template struct {
	rules     *interpreter
	violation string
	watchdog  watchdog
}

// CompileTemplate takes the module that defines `violation`, and its libraries.
func CompileTemplate(entry string, libraries []string, regoV1 bool) (*Template, error) {
	options := ast.ParserOptions{RegoVersion: ast.RegoV0}
	if regoV1 {
		options.RegoVersion = ast.RegoV1
	}
	modules, violation := map[string]*ast.Module{}, ""
	for i, text := range append(slices.Clone(libraries), entry) {
		name := fmt.Sprintf("libs[%d]", i)
		if i == len(libraries) {
			name = "rego"
		}
		module, err := ast.ParseModuleWithOpts(name, text, options)
		if err != nil {
			return nil, err
		}
		modules[name], violation = module, module.Package.Path.String()+".violation"
	}
	compiler := offlineCompiler()
	if compiler.Compile(modules); compiler.Failed() {
		return nil, compiler.Errors
	}
	return &Template{rules: newInterpreter(compiler, false), violation: violation}, nil
}

// Inventory is a set as a template's data.inventory.
type Inventory struct {
	data fixedData
}

// NewInventory calls stored for the form in which the cluster holds each object.
func NewInventory(set *manifest.Set, stored func(*manifest.Object) map[string]any) *Inventory {
	values := convertObjects([]*manifest.Set{set}, func(object *manifest.Object) ast.Value { return ast.MustInterfaceToValue(stored(object)) })
	return &Inventory{dataOf(set, values)}
}

// Violations returns the template's messages for a review. The parameters and the inventory may be nil.
func (t *Template) Violations(ctx context.Context, review, parameters map[string]any, inventory *Inventory) (messages []string, err error) {
	if inventory == nil {
		inventory = &Inventory{fixedData{ast.NewObject()}}
	}
	input := toTerm(map[string]any{"review": review, "parameters": parameters})
	answer, err := t.watchdog.run(ctx, ownRuleLimit, func(ctx context.Context) (*ast.Term, error) {
		return t.rules.evaluate(ctx, t.violation, input, inventory.data, topdown.NewVirtualCache())
	})
	violations, _ := elements(answer)
	for _, violation := range violations {
		if message, found := manifest.Map(violation)["msg"]; found {
			messages = append(messages, fmt.Sprint(message))
		}
	}
	return messages, err
}
