// Package reach works out which Rego rules a set of entry points can come to evaluate,
// so that the rest need be neither compiled nor shipped.
package reach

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

// Graph holds modules' rules by their full names, such as "lib.index.pods".
type Graph struct {
	members map[string][]member
}

// NewGraph indexes the modules.
func NewGraph(modules map[string]*ast.Module) *Graph {
	graph := &Graph{members: map[string][]member{}}
	for _, module := range modules {
		prefix := catalog.PackageOf(module) + "."
		for _, rule := range module.Rules {
			name := prefix + catalog.NameOf(rule)
			graph.members[name] = append(graph.members[name], member{rule, module})
		}
	}
	return graph
}

// From returns the rules that the named rules or packages lead to, themselves included. It errs towards more.
func (g *Graph) From(names ...string) map[*ast.Rule]bool {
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
func (g *Graph) resolve(name string) []member {
	for prefix := name; strings.Contains(prefix, "."); prefix = prefix[:strings.LastIndex(prefix, ".")] {
		if members := g.members[prefix]; members != nil {
			return members
		}
	}
	var below []member
	for other, members := range g.members {
		if strings.HasPrefix(other, name+".") {
			below = append(below, members...)
		}
	}
	return below
}

// mentions lists the full names of what a rule refers to in `data`.
func (g *Graph) mentions(of member) []string {
	var names []string
	own := catalog.PackageOf(of.module) + "."
	Walk(of.rule, func(head ast.Var, rest ast.Ref) {
		if head == ast.DefaultRootDocument.Value {
			names = append(names, dotted(rest))
		} else if imported := importNamed(of.module, head); imported != nil {
			names = append(names, dotted(imported[1:].Concat(rest)))
		} else if g.members[own+string(head)] != nil {
			names = append(names, own+string(head))
		}
	})
	return names
}

// Walk visits every variable in a rule, with the steps that follow it where it starts a reference.
func Walk(rule *ast.Rule, visit func(head ast.Var, rest ast.Ref)) {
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
