package planner

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/ir"
)

// writer turns one function of OPA's plan into text. It puts constants and other locals in place of the locals that only
// copy them, and says where a collection is complete, which OPA's plan leaves open.
type writer struct {
	policy *ir.Policy
	source *ir.Func
	facts  []string
	out    strings.Builder

	// operands gives the text for each of OPA's locals. One that only leads towards a fact has its path, such as data.lib.
	operands map[ir.Local]string
	// cells are the locals that can be undefined, and so keep one place in the frame.
	cells map[ir.Local]string
	// literals holds the items so far of each collection that is written out in the Rego.
	literals map[ir.Local][]string

	next, frameSize int
	// values are the operands that the function's bodies return, apart from its default.
	values map[string]bool
}

func newWriter(policy *ir.Policy, source *ir.Func, facts []string) *writer {
	w := &writer{
		policy: policy, source: source, facts: facts, operands: map[ir.Local]string{ir.Input: "input", ir.Data: "data"},
		cells: map[ir.Local]string{}, literals: map[ir.Local][]string{}, values: map[string]bool{},
	}
	for _, parameter := range source.Params[2:] {
		w.define(parameter)
	}
	w.cells[source.Return] = w.define(source.Return)
	for _, block := range source.Blocks {
		walk(block.Stmts, func(statement ir.Stmt) {
			if cell, isCell := cellOf(statement); isCell && cell != ir.Input && w.cells[cell] == "" {
				w.cells[cell] = w.define(cell)
			}
		})
	}
	return w
}

// define gives a local a new place in the frame.
func (w *writer) define(local ir.Local) string {
	w.operands[local] = "$" + strconv.Itoa(w.next)
	w.next++
	w.frameSize = max(w.frameSize, w.next)
	return w.operands[local]
}

func (w *writer) cell(local ir.Local) string {
	w.operands[local] = w.cells[local]
	return w.cells[local]
}

func (w *writer) emit(words ...string) {
	w.out.WriteString(" (" + strings.Join(words, " ") + ")")
}

func (w *writer) nest(body func(), words ...string) {
	w.out.WriteString(" (" + strings.Join(words, " "))
	body()
	w.out.WriteString(")")
}

func (w *writer) operand(at ir.Stmt, operand ir.Operand) string {
	switch value := operand.Value.(type) {
	case *ir.StringIndex:
		return w.text(int(*value))
	case *ir.Bool:
		return strconv.FormatBool(bool(*value))
	default:
		return w.local(at, *value.(*ir.Local))
	}
}

// unread is like operand, but also takes a path that leads towards a fact.
func (w *writer) unread(at ir.Stmt, operand ir.Operand) string {
	if local, isLocal := operand.Value.(*ir.Local); isLocal {
		return w.operands[*local]
	}
	return w.operand(at, operand)
}

func (w *writer) text(index int) string {
	return strconv.Quote(w.policy.Static.Strings[index].Value)
}

func (w *writer) local(at ir.Stmt, local ir.Local) string {
	if isPath(w.operands[local]) {
		panic(w.strayRead(at))
	}
	return w.operands[local]
}

func (w *writer) strayRead(at ir.Stmt) refusal {
	return refusal{at, "reads `input`, `data` or a package as a whole, by a variable, or by a name that no rule or fact has: " +
		"name each, if need be in a function with a case for each. The facts are " + strings.Join(w.facts, ", ")}
}

func isPath(operand string) bool {
	return strings.HasPrefix(operand, "input") || strings.HasPrefix(operand, "data")
}

func isConstant(operand string) bool {
	return !strings.HasPrefix(operand, "$")
}

// returned is a placeholder for an early return. Whether that is allowed is known only once the whole function has been written.
const returned = "\x00"

func (w *writer) function() string {
	start, blocks, filled := w.next, w.source.Blocks, false
	for index := 0; index < len(blocks)-1; index++ {
		statements := blocks[index].Stmts
		if of, target := madeBy(statements[0]); of != "" && target == w.source.Return {
			w.emit("assign", w.cell(target), "["+of+"]")
			filled = true
			continue
		}
		w.next = start
		clear(w.literals)
		reset, isPlain := statements[0].(*ir.ResetLocalStmt)
		if isPlain {
			statements = statements[1:]
		}
		if !isPlain || filled {
			w.nest(func() { w.sequence(statements, 0) }, "try")
			continue
		}
		// A body with no `else` can write straight to the result. The next block would only copy it there, and is skipped.
		own := w.cells[reset.Target]
		w.cells[reset.Target] = w.cells[w.source.Return]
		w.nest(func() { w.sequence(statements, 0) }, "try")
		w.cells[reset.Target] = own
		index++
	}
	if filled {
		w.emit("seal", w.cell(w.source.Return))
	}
	end := ""
	// As in OPA's interpreter, a function that can have only one value stops at the first body that holds.
	if values := slices.Collect(maps.Keys(w.values)); len(values) == 1 && isConstant(values[0]) {
		end = " (leave 1000)"
	}
	return strings.ReplaceAll(w.out.String(), returned, end)
}

// sequence writes statements that stand directly in this many scans.
func (w *writer) sequence(statements []ir.Stmt, scans int) {
	for len(statements) > 0 {
		statement, rest := statements[0], statements[1:]
		if of, target := madeBy(statement); of != "" {
			rest = w.collection(statement, of, target, rest, scans)
		} else if branch := branchOf(statement); branch != nil {
			w.branch(branch, rest, scans)
			return
		} else if !w.control(statement, scans) && !w.condition(statement) {
			w.assignment(statement, scans)
		}
		statements = rest
	}
}

// collection writes a literal or a comprehension, and returns the statements that follow it.
func (w *writer) collection(at ir.Stmt, of string, target ir.Local, rest []ir.Stmt, scans int) []ir.Stmt {
	end := 0
	for index := range rest {
		walk(rest[index:index+1], func(statement ir.Stmt) {
			if filled, items := addedBy(statement); items != nil && filled == target {
				end = index + 1
			}
		})
	}
	if end > 0 {
		switch rest[end-1].(type) {
		case *ir.BlockStmt:
			w.emit("assign", w.define(target), "["+of+"]")
			w.sequence(rest[:end], scans)
			w.emit("seal", w.operands[target])
			return rest[end:]
		case *ir.ScanStmt:
			panic(refusal{at, "iterates inside a literal: assign the item to a variable first"})
		}
	}
	w.literals[target] = []string{}
	w.sequence(rest[:end], scans)
	items := w.literals[target]
	delete(w.literals, target)
	if slices.ContainsFunc(items, func(item string) bool { return !isConstant(item) }) {
		w.emit(append([]string{"make", w.define(target), "[" + of + "]"}, items...)...)
	} else {
		w.operands[target] = "[" + strings.Join(append([]string{of}, items...), " ") + "]"
	}
	return rest[end:]
}

// branch writes a part of a rule such as `p[a][b]`. Each result makes parts of its own, which sealing joins.
func (w *writer) branch(made ir.Stmt, rest []ir.Stmt, scans int) {
	of, target := madeBy(made)
	w.emit("assign", w.define(target), "["+of+"]")
	// OPA puts a set into its object twice.
	w.sequence(slices.CompactFunc(slices.Clone(rest), func(a, b ir.Stmt) bool {
		first, items := addedBy(a)
		second, same := addedBy(b)
		return items != nil && first == second && reflect.DeepEqual(items, same)
	}), scans)
}

func (w *writer) control(statement ir.Stmt, scans int) bool {
	switch s := statement.(type) {
	case *ir.BlockStmt:
		for _, block := range s.Blocks {
			w.nest(func() { w.sequence(block.Stmts, 0) }, "try")
		}
	case *ir.NotStmt:
		w.negation(s)
	case *ir.ScanStmt:
		w.nest(func() { w.sequence(s.Block.Stmts, scans+1) }, "scan", w.local(s, s.Source), w.define(s.Key), w.define(s.Value))
	case *ir.WithStmt:
		panic(refusal{s, "uses `with`, which the executor lacks: give a function the value as an argument"})
	case *ir.BreakStmt:
		w.emit("leave", fmt.Sprint(s.Index+1))
	case *ir.NopStmt:
	default:
		return false
	}
	return true
}

func (w *writer) negation(s *ir.NotStmt) {
	statements := s.Block.Stmts
	if len(statements) > 0 {
		switch last := statements[len(statements)-1].(type) {
		case *ir.ScanStmt:
			panic(refusal{s, "iterates under `not`: negate a function or a rule that iterates"})
		case *ir.IsDefinedStmt:
			// OPA's plan does not reset this local, so in a loop it would keep the value of an earlier round.
			if last.Source != ir.Input {
				w.emit("reset", w.cell(last.Source))
			}
		}
	}
	w.nest(func() { w.sequence(statements, 0) }, "not")
}

func (w *writer) condition(statement ir.Stmt) bool {
	is := func(builtin string, source ir.Operand) {
		tested := w.operand(statement, source)
		w.emit("call", builtin, w.define(-1), tested)
		w.emit("equal", w.operands[-1], "true")
	}
	switch s := statement.(type) {
	case *ir.EqualStmt:
		w.emit("equal", w.operand(s, s.A), w.operand(s, s.B))
	case *ir.NotEqualStmt:
		w.emit("differ", w.operand(s, s.A), w.operand(s, s.B))
	case *ir.IsArrayStmt:
		is("is_array", s.Source)
	case *ir.IsObjectStmt:
		is("is_object", s.Source)
	case *ir.IsSetStmt:
		is("is_set", s.Source)
	case *ir.IsDefinedStmt:
		if s.Source != ir.Input {
			w.emit("defined", w.cell(s.Source))
		}
	case *ir.IsUndefinedStmt:
		w.emit("undefined", w.cell(s.Source))
	default:
		return false
	}
	return true
}

func (w *writer) assignment(statement ir.Stmt, scans int) {
	switch s := statement.(type) {
	case *ir.MakeNullStmt:
		w.operands[s.Target] = "null"
	case *ir.MakeNumberIntStmt:
		w.operands[s.Target] = fmt.Sprint(s.Value)
	case *ir.AssignIntStmt:
		w.operands[s.Target] = fmt.Sprint(s.Value)
	case *ir.MakeNumberRefStmt:
		w.operands[s.Target] = w.policy.Static.Strings[s.Index].Value
	case *ir.ResetLocalStmt:
		w.emit("reset", w.cell(s.Target))
	case *ir.AssignVarStmt:
		w.copy(s)
	case *ir.AssignVarOnceStmt:
		w.result(s, scans)
	case *ir.DotStmt:
		w.dot(s)
	case *ir.LenStmt:
		counted := w.operand(s, s.Source)
		w.emit("call", "count", w.define(s.Target), counted)
	case *ir.CallStmt:
		w.call(s)
	case *ir.ArrayAppendStmt, *ir.SetAddStmt, *ir.ObjectInsertStmt, *ir.ObjectInsertOnceStmt:
		target, items := addedBy(s)
		words := w.operandsOf(s, items)
		if w.literals[target] != nil {
			w.literals[target] = append(w.literals[target], words...)
		} else {
			w.emit(append([]string{"add", w.operands[target]}, words...)...)
		}
	case *ir.CallDynamicStmt, *ir.ObjectMergeStmt:
		panic(w.strayRead(s))
	default:
		panic(refusal{s, fmt.Sprintf("needs the statement %T, which the executor lacks", s)})
	}
}

func (w *writer) operandsOf(at ir.Stmt, operands []ir.Operand) (words []string) {
	for _, operand := range operands {
		words = append(words, w.operand(at, operand))
	}
	return words
}

func (w *writer) copy(s *ir.AssignVarStmt) {
	if w.cells[s.Target] == "" {
		w.operands[s.Target] = w.unread(s, s.Source)
	} else {
		source := w.operand(s, s.Source)
		w.emit("assign", w.cell(s.Target), source)
	}
}

func (w *writer) result(s *ir.AssignVarOnceStmt, scans int) {
	value := w.operand(s, s.Source)
	w.emit("once", w.cell(s.Target), value)
	if s.Target == w.source.Return {
		return
	}
	if w.values[value] = true; w.cells[s.Target] == w.cells[w.source.Return] {
		w.out.WriteString(returned)
	}
	if isConstant(value) && scans > 0 {
		// Further rounds could only give the same value.
		w.emit("leave", fmt.Sprint(scans+1))
	}
}

func (w *writer) dot(s *ir.DotStmt) {
	source, key := w.unread(s, s.Source), w.operand(s, s.Key)
	switch path := pathOf(source, key); {
	case !isPath(source):
		w.emit("dot", w.define(s.Target), source, key)
	case slices.Contains(w.facts, path):
		w.emit("call", path, w.define(s.Target))
	case slices.ContainsFunc(w.facts, func(fact string) bool { return strings.HasPrefix(fact, path+".") }):
		w.operands[s.Target] = path
	default:
		panic(w.strayRead(s))
	}
}

func pathOf(source, key string) string {
	step, _ := strconv.Unquote(key)
	return source + "." + step
}

func (w *writer) call(s *ir.CallStmt) {
	arguments := s.Args
	switch builtin := ast.BuiltinMap[s.Func]; {
	case builtin == nil:
		arguments = arguments[2:]
	case builtin.IsNondeterministic() || builtin.Decl.Result() == nil:
		panic(refusal{s, "calls " + s.Func + ", which is no function of its arguments alone"})
	}
	name := nameOf(s.Func)
	if name == ast.ObjectGet.Name {
		// A fact takes one argument, which stands in for it when it is absent.
		if path := pathOf(w.unread(s, arguments[0]), w.unread(s, arguments[1])); slices.Contains(w.facts, path) {
			name, arguments = path, arguments[2:]
		}
	}
	words := w.operandsOf(s, arguments)
	w.emit(append([]string{"call", name, w.define(s.Result)}, words...)...)
}
