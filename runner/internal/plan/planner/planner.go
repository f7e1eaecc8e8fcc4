// Package planner has OPA plan Rego, and writes the plan as the text that package plan executes.
//
// The text has a line for each function, in the order of their names, and a line holds nothing that depends on
// another: no file positions, and no indexes into shared tables. So a change to a rule changes that rule's line.
//
//	data.lib.workloads.pod 4 (try (call input.object $1) (call data.lib.workloads.pod_of $2 $1) (once $0 $2))
//
// The name is followed by the number of locals, and by the statements. The locals are the arguments, the
// result, and then the rest. An operand is a local, or a constant such as 1.5, "text" or [set 1 2].
package planner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/bundle"
	"github.com/open-policy-agent/opa/v1/compile"
	"github.com/open-policy-agent/opa/v1/ir"
)

// longestLine is far above what a function needs. Past it, OPA has unrolled something.
const longestLine = 64 << 10

// Write plans the entries, such as "lib.relations.edges", and all that they use.
// facts lists all that the host gives, such as "input.object" and "data.lib.settings".
func Write(modules map[string]*ast.Module, entries, facts []string) (string, error) {
	policy, err := planOf(modules, entries)
	if err != nil {
		return "", err
	}
	var lines []string
	var failures []error
	for _, function := range policy.Funcs.Funcs {
		line, err := write(policy, function, facts)
		lines, failures = append(lines, line), append(failures, err)
	}
	slices.Sort(lines)
	return strings.Join(lines, ""), errors.Join(failures...)
}

func planOf(modules map[string]*ast.Module, entries []string) (policy *ir.Policy, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("OPA cannot plan the rules: %v", cause)
		}
	}()
	source := &bundle.Bundle{Data: map[string]any{}}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		source.Modules = append(source.Modules, bundle.ModuleFile{URL: name, Path: name, Parsed: withVariableKeys(modules[name])})
	}
	compiler := compile.New().WithTarget(compile.TargetPlan).WithBundle(source).WithPruneUnused(true)
	for _, entry := range slices.Sorted(slices.Values(entries)) {
		compiler.WithEntrypoints(strings.ReplaceAll(entry, ".", "/"))
	}
	if err := compiler.Build(context.Background()); err != nil {
		return nil, err
	}
	return policy, json.Unmarshal(compiler.Bundle().PlanModules[0].Raw, &policy)
}

// withVariableKeys rewrites `p["a"] := 1` as `p[key] := 1 if key = "a"`. OPA would otherwise plan p as a package.
func withVariableKeys(module *ast.Module) *ast.Module {
	module = module.Copy()
	otherForm := map[string]bool{}
	for _, rule := range module.Rules {
		if ref := rule.Head.Ref(); len(ref) != 2 || rule.Head.Value == nil || len(rule.Head.Args) > 0 || rule.Default || rule.Else != nil {
			otherForm[ref[0].String()] = true
		}
	}
	for _, rule := range module.Rules {
		if head := rule.Head; !otherForm[head.Ref()[0].String()] && head.Reference[1].IsGround() {
			key := ast.VarTerm("__key__").SetLocation(head.Location)
			rule.Body.Append(ast.Equality.Expr(key, head.Reference[1]).SetLocation(head.Location))
			head.Reference[1], head.Key = key, key
		}
	}
	return module
}

// refusal is Rego that the executor would get wrong.
type refusal struct {
	at  ir.Stmt
	why string
}

func write(policy *ir.Policy, function *ir.Func, facts []string) (line string, err error) {
	name := nameOf(function.Name)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			at := cause.at.GetLocation()
			err = fmt.Errorf("%s:%d: %s %s", policy.Static.Files[at.File].Value, at.Row, name, cause.why)
		default:
			panic(cause)
		}
	}()
	w := newWriter(policy, function, facts)
	body := w.function()
	if len(body) > longestLine {
		return "", fmt.Errorf("%s is planned as %d bytes, and the limit is %d: split it", name, len(body), longestLine)
	}
	return fmt.Sprintf("%s %d%s\n", name, w.frameSize, body), nil
}

// nameOf drops OPA's usual prefix "g0.", and escapes the characters that end a word of the plan.
func nameOf(function string) string {
	return strings.NewReplacer(" ", "%20", ")", "%29", "]", "%5D").Replace(strings.TrimPrefix(function, "g0."))
}
