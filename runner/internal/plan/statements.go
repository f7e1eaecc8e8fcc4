package plan

import (
	"slices"
	"strconv"
)

// statement returns the number of enclosing sequences to leave: 0 when it holds, 1 when it fails, and more for a `leave`.
type statement func(m *Machine, frame []*Value) int

const holds, fails = 0, 1

type sequence []statement

func (s sequence) run(m *Machine, frame []*Value) int {
	for _, next := range s {
		if left := next(m, frame); left != holds {
			return left
		}
	}
	return holds
}

func require(condition bool) int {
	if condition {
		return holds
	}
	return fails
}

func assign(local **Value, value *Value) int {
	*local = value
	return require(value != nil)
}

// operand is a constant, or else a local.
type operand struct {
	constant *Value
	local    int
}

func (o operand) in(frame []*Value) *Value {
	if o.constant != nil {
		return o.constant
	}
	return frame[o.local]
}

func gather(values []*Value, operands []operand, frame []*Value) []*Value {
	for index, operand := range operands {
		values[index] = operand.in(frame)
	}
	return values
}

// decoder reads one line of a plan. Package planner writes and describes the format, so the decoder trusts its input.
type decoder struct {
	program *Program
	rest    string
}

func (d *decoder) function() *code {
	return &code{frameSize: d.integer(), body: d.sequence()}
}

// skip passes the next character if it is this one.
func (d *decoder) skip(char byte) bool {
	if d.rest[0] == ' ' {
		d.rest = d.rest[1:]
	}
	found := d.rest[0] == char
	if found {
		d.rest = d.rest[1:]
	}
	return found
}

func (d *decoder) word() string {
	d.skip(' ')
	end := 0
	for d.rest[end] > ' ' && d.rest[end] != ')' && d.rest[end] != ']' {
		end++
	}
	return d.take(end)
}

// take refuses an empty token, on which the loop over a damaged list would never end.
func (d *decoder) take(length int) (token string) {
	if length == 0 {
		panic("its plan is damaged")
	}
	token, d.rest = d.rest[:length], d.rest[length:]
	return token
}

func (d *decoder) integer() int {
	d.skip('$')
	whole, _ := strconv.Atoi(d.word())
	return whole
}

func (d *decoder) kind() kind {
	return arrayKind << slices.Index([]string{"array", "object", "set"}, d.word())
}

func (d *decoder) root() int {
	return slices.Index([]string{inputRoot: "input", dataRoot: "data"}, d.word())
}

func (d *decoder) operand() operand {
	if d.skip('$') {
		return operand{local: d.integer()}
	}
	return operand{constant: d.constant()}
}

func (d *decoder) operands() (operands []operand) {
	for d.rest[0] != ')' {
		operands = append(operands, d.operand())
	}
	return operands
}

func (d *decoder) constant() *Value {
	if d.skip('[') {
		of, items := d.kind(), []*Value{}
		for !d.skip(']') {
			items = append(items, d.constant())
		}
		return collection(of, items)
	}
	if d.rest[0] == '"' {
		quoted, _ := strconv.QuotedPrefix(d.rest)
		unquoted, _ := strconv.Unquote(d.take(len(quoted)))
		return text(unquoted)
	}
	switch word := d.word(); word {
	case "null":
		return null
	case "true", "false":
		return boolean(word == "true")
	default:
		return number(word)
	}
}

func (d *decoder) sequence() (statements sequence) {
	for d.skip('(') {
		statements = append(statements, d.statement(d.word()))
		d.skip(')')
	}
	return statements
}

func (d *decoder) statement(name string) statement {
	switch name {
	case "try":
		return d.attempts()
	case "not":
		body := d.sequence()
		return func(m *Machine, frame []*Value) int {
			if left := body.run(m, frame); left != holds {
				return left - 1
			}
			return fails
		}
	case "scan":
		return scan(d.operand(), d.integer(), d.integer(), d.sequence())
	case "with":
		return with(d.root(), d.constant().items, d.operand(), d.sequence())
	case "leave":
		left := d.integer()
		return func(*Machine, []*Value) int { return left }
	case "equal", "differ":
		a, b, wanted := d.operand(), d.operand(), name == "equal"
		return func(_ *Machine, frame []*Value) int { return require(equal(a.in(frame), b.in(frame)) == wanted) }
	default:
		return d.assignment(name, d.integer())
	}
}

// assignment decodes a statement about one local.
func (d *decoder) assignment(name string, target int) statement {
	switch name {
	case "dot":
		return d.lookups(target)
	case "root":
		root := d.root()
		return func(m *Machine, frame []*Value) int { return assign(&frame[target], m.read(root, nil)) }
	case "read":
		// A second operand is what object.get gives for an absent key.
		root, operands := d.root(), d.operands()
		return func(m *Machine, frame []*Value) int {
			value := m.read(root, operands[0].in(frame))
			if len(operands) > 1 && m.roots[root].kind != objectKind {
				return fails
			} else if len(operands) > 1 && value == nil {
				value = operands[1].in(frame)
			}
			return assign(&frame[target], value)
		}
	case "call":
		return d.call(target)
	case "defined", "undefined":
		wanted := name == "defined"
		return func(_ *Machine, frame []*Value) int { return require((frame[target] != nil) == wanted) }
	case "reset":
		return func(_ *Machine, frame []*Value) int { frame[target] = nil; return holds }
	case "assign", "once":
		source, once := d.operand(), name == "once"
		return func(_ *Machine, frame []*Value) int {
			if once && frame[target] != nil && !equal(frame[target], source.in(frame)) {
				panic("a rule or function has more than one value")
			}
			return assign(&frame[target], source.in(frame))
		}
	case "make":
		return literal(target, d.kind(), d.operands())
	case "open":
		// Most collections stay empty, so they all start as this one.
		empty := ordered(d.kind(), nil)
		return func(_ *Machine, frame []*Value) int { return assign(&frame[target], empty) }
	case "add":
		return add(target, d.operands())
	case "seal":
		return func(_ *Machine, frame []*Value) int {
			if frame[target].open {
				frame[target].seal()
			}
			return holds
		}
	default:
		panic("the plan has the unknown statement " + name)
	}
}

func literal(target int, of kind, operands []operand) statement {
	inOrder := of != setKind
	for at := 0; of == objectKind && at < len(operands); at += 2 {
		inOrder = inOrder && operands[at].constant != nil && (at == 0 || compare(operands[at-2].constant, operands[at].constant) < 0)
	}
	return func(_ *Machine, frame []*Value) int {
		made := withRoom(of, len(operands))
		made.items = gather(made.items[:len(operands)], operands, frame)
		if inOrder {
			return assign(&frame[target], made.hashed())
		}
		return assign(&frame[target], made.seal())
	}
}

func add(target int, operands []operand) statement {
	return func(_ *Machine, frame []*Value) int {
		if !frame[target].open {
			frame[target] = withRoom(frame[target].kind, 4)
			frame[target].open = true
		}
		for _, operand := range operands {
			frame[target].items = append(frame[target].items, operand.in(frame))
		}
		return holds
	}
}

func scan(source operand, key, value int, body sequence) statement {
	return func(m *Machine, frame []*Value) int {
		scanned := source.in(frame)
		for at, stride := 0, scanned.stride(); at < len(scanned.items); at += stride {
			frame[key], frame[value] = scanned.items[at], scanned.items[at+stride-1]
			if scanned.kind == arrayKind {
				frame[key] = integer(int64(at))
			}
			if left := body.run(m, frame); left > fails {
				return left - 1
			}
		}
		return holds
	}
}

func with(root int, path []*Value, replacement operand, body sequence) statement {
	return func(m *Machine, frame []*Value) int {
		before := m.read(root, nil)
		m.roots[root] = replaced(before, path, replacement.in(frame))
		left := body.run(m, frame)
		m.roots[root] = before
		return left
	}
}

func replaced(value *Value, path []*Value, replacement *Value) *Value {
	if len(path) == 0 {
		return replacement
	}
	if value == nil || value.kind != objectKind {
		value = ordered(objectKind, nil)
	}
	return value.With(path[0], replaced(value.get(path[0]), path[1:], replacement))
}
