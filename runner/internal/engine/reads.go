package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// reads is all that the value of a Rego rule can depend on, besides its arguments.
type reads struct {
	// input lists paths below `input`, none of which lies within another.
	input []ast.Ref

	// set says that it reads other objects, and volatile that it calls a builtin such as time.now_ns.
	set, volatile bool
}

func (r *reads) addInput(path ast.Ref) {
	if !slices.ContainsFunc(r.input, path.HasPrefix) {
		r.input = append(slices.DeleteFunc(r.input, func(other ast.Ref) bool { return other.HasPrefix(path) }), path)
	}
}

func (r *reads) add(other *reads) {
	for _, path := range other.input {
		r.addInput(path)
	}
	r.set, r.volatile = r.set || other.set, r.volatile || other.volatile
}

// ruleName is the three steps below `data` that name a built-in rule, such as lib, names, problem.
type ruleName [3]ast.String

// nameOf splits a reference into a name and the steps that follow it.
func nameOf(ref ast.Ref) (name ruleName, rest ast.Ref) {
	rest = ref[1:]
	for index := 0; index < len(name) && len(rest) > 0; index++ {
		step, isText := rest[0].Value.(ast.String)
		if !isText {
			break
		}
		name[index], rest = step, rest[1:]
	}
	return name, rest
}

// readsByName works out what each rule of a compiled program reads, directly or through others.
func readsByName(compiler *ast.Compiler) map[ruleName]*reads {
	byRule := map[*ast.Rule]*reads{}
	var of func(*ast.Rule) *reads
	of = func(rule *ast.Rule) *reads {
		if byRule[rule] != nil {
			return byRule[rule]
		}
		found := directReads(rule)
		byRule[rule] = found
		for branch := rule; branch != nil; branch = branch.Else {
			for dependency := range compiler.Graph.Dependencies(branch) {
				if other, isRule := dependency.(*ast.Rule); isRule {
					found.add(of(other))
				}
			}
		}
		return found
	}
	byName := map[ruleName]*reads{}
	for _, module := range compiler.Modules {
		for _, rule := range module.Rules {
			name, _ := nameOf(module.Package.Path.Extend(rule.Head.Ref()))
			if byName[name] == nil {
				byName[name] = &reads{}
			}
			byName[name].add(of(rule))
		}
	}
	return byName
}

func directReads(rule *ast.Rule) *reads {
	found := &reads{}
	ast.WalkRefs(rule, func(ref ast.Ref) bool {
		switch {
		case ref[0].Equal(ast.InputRootDocument):
			found.addInput(ref.GroundPrefix()[1:])
		case ref[0].Equal(ast.DefaultRootDocument):
			found.set = found.set || len(ref) == 1 || !ref[1].Equal(libTerm) && !ref[1].Equal(policyTerm)
		case len(ref) > 1:
			builtin := ast.BuiltinMap[ref.String()]
			found.volatile = found.volatile || (builtin != nil && builtin.IsNondeterministic())
		}
		return false
	})
	return found
}
