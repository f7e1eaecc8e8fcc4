package plan

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// decoder reads one line of a plan. Package planner writes and describes the format, so the decoder trusts its input.
type decoder struct {
	program *Program
	rest    string
	// A function's statements lie side by side, and so do their operands. The processor's cache then holds more of them.
	statements []statement
	operands   []operand
}

// decodeLater spares a small run the functions that it never calls. A frame holds the arguments, the result, and then the other locals.
func (p *Program) decodeLater(line string) callable {
	decoded := sync.OnceValues(func() (int, []statement) {
		d := &decoder{p, line, make([]statement, 0, strings.Count(line, "(")), make([]operand, 0, strings.Count(line, " "))}
		return d.integer(), d.body()
	})
	return func(m *Machine, arguments []*Value) *Value {
		size, body := decoded()
		frame := m.push(size)
		frame[copy(frame, arguments)] = nil
		m.run(body, frame)
		m.pop(frame)
		return frame[len(arguments)]
	}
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
	whole, _ := strconv.Atoi(d.word())
	return whole
}

func (d *decoder) body() []statement {
	first := len(d.statements)
	for d.skip('(') {
		next, at, start := statement{verb: verb(slices.Index(verbs, d.word()))}, len(d.statements), len(d.operands)
		if next.verb == call {
			next.called = d.program.callables[d.word()]
		}
		for d.skip(' '); d.rest[0] != '(' && d.rest[0] != ')'; d.skip(' ') {
			if d.skip('$') {
				d.operands = append(d.operands, operand{local: d.integer()})
			} else {
				d.operands = append(d.operands, operand{constant: d.constant()})
			}
		}
		next.operands = d.operands[start:]
		d.statements = append(d.statements, next)
		nested := len(d.body())
		d.statements[at].nested = int32(nested)
		d.skip(')')
	}
	return d.statements[first:]
}

func (d *decoder) constant() *Value {
	if d.skip('[') {
		made := withRoom(arrayKind<<slices.Index([]string{"array", "object", "set"}, d.word()), 0)
		for !d.skip(']') {
			made.items = append(made.items, d.constant())
		}
		return made.seal()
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
