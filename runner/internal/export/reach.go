package export

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
)

// member is a rule with its module, whose imports give its names their meaning.
type member struct {
	rule   *ast.Rule
	module *ast.Module
}

// ruleGraph finds the Rego rules that a template needs, so that it can leave out the rest and stay within its size limit.
// It holds rules by their full names, such as "lib.index.pods".
type ruleGraph map[string][]member

func newRuleGraph(modules map[string]*ast.Module) ruleGraph {
	graph := ruleGraph{}
	for _, module := range modules {
		prefix := catalog.PackageOf(module) + "."
		for _, rule := range module.Rules {
			name := prefix + catalog.NameOf(rule)
			graph[name] = append(graph[name], member{rule, module})
		}
	}
	return graph
}

// reachedFrom returns the rules that the named rules or packages lead to, themselves included. When in doubt, it includes a rule.
func (g ruleGraph) reachedFrom(names ...string) map[*ast.Rule]bool {
	reached, seen := map[*ast.Rule]bool{}, map[string]bool{}
	for pending := slices.Clone(names); len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		for _, member := range g.resolve(pending[0]) {
			if !reached[member.rule] {
				reached[member.rule] = true
				pending = append(pending, g.mentions(member)...)
			}
		}
	}
	return reached
}

// resolve returns the rule that a name is or leads into, or else every rule below the name.
func (g ruleGraph) resolve(name string) []member {
	for prefix := name; strings.Contains(prefix, "."); prefix = prefix[:strings.LastIndex(prefix, ".")] {
		if members := g[prefix]; members != nil {
			return members
		}
	}
	var below []member
	for other, members := range g {
		if strings.HasPrefix(other, name+".") {
			below = append(below, members...)
		}
	}
	return below
}

// mentions lists the full names of what a rule refers to in `data`.
func (g ruleGraph) mentions(of member) []string {
	var names []string
	own := catalog.PackageOf(of.module) + "."
	walkVariables(of.rule, func(head ast.Var, rest ast.Ref) {
		if head == ast.DefaultRootDocument.Value {
			names = append(names, dotted(rest))
		} else if imported := importNamed(of.module, head); imported != nil {
			names = append(names, dotted(imported[1:].Concat(rest)))
		} else if g[own+string(head)] != nil {
			names = append(names, own+string(head))
		}
	})
	return names
}

// walkVariables visits every variable in a rule, with the steps that follow it where it starts a reference.
func walkVariables(rule *ast.Rule, visit func(head ast.Var, rest ast.Ref)) {
	var visitor *ast.GenericVisitor
	visitor = ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Var:
			visit(node, nil)
		case *ast.SomeDecl:
			for _, symbol := range node.Symbols {
				visitor.Walk(symbol)
			}
		case ast.Ref:
			head, isVar := node[0].Value.(ast.Var)
			if !isVar {
				return false
			}
			visit(head, node[1:])
			for _, step := range node[1:] {
				visitor.Walk(step)
			}
			return true
		}
		return false
	})
	visitor.Walk(rule)
	for _, step := range rule.Head.Ref()[1:] {
		visitor.Walk(step)
	}
}

func importNamed(module *ast.Module, name ast.Var) ast.Ref {
	for _, imported := range module.Imports {
		if path, isRef := imported.Path.Value.(ast.Ref); isRef && imported.Name() == name && path.HasPrefix(ast.DefaultRootRef) {
			return path
		}
	}
	return nil
}

// dotted joins the steps up to the first that is not a literal string.
func dotted(steps ast.Ref) string {
	var names []string
	for _, step := range steps {
		name, isText := step.Value.(ast.String)
		if !isText {
			break
		}
		names = append(names, string(name))
	}
	return strings.Join(names, ".")
}
