package plan

import (
	"strconv"
	"strings"
)

// Going from one statement to the next costs as much as a look-up, so this file decodes each common run of statements as one.

// continues passes on to the next statement if that starts with these words.
func (d *decoder) continues(words string) (found bool) {
	if rest, more := strings.CutPrefix(d.rest, ") ("); more && strings.HasPrefix(rest, words) {
		d.rest, found = rest[len(words):], true
	}
	return found
}

// refused takes in a following statement that tests the local against false. It returns the value
// on which the run then fails, which is false, or nil when there is no such test.
func (d *decoder) refused(local int) *Value {
	if d.continues("differ $" + strconv.Itoa(local) + " false") {
		return no
	}
	return nil
}

// attempts decodes `try`s, such as the bodies of a function.
func (d *decoder) attempts() statement {
	type attempt struct {
		// A body that starts by comparing two operands is passed over without being entered.
		guard []operand
		body  sequence
	}
	var all []attempt
	for more := true; more; more = d.continues("try") {
		var next attempt
		if rest, guarded := strings.CutPrefix(d.rest, " (equal"); guarded {
			d.rest = rest
			next.guard = d.operands()
			d.skip(')')
		}
		next.body = d.sequence()
		all = append(all, next)
	}
	return func(m *Machine, frame []*Value) int {
		for _, each := range all {
			if each.guard != nil && !equal(each.guard[0].in(frame), each.guard[1].in(frame)) {
				continue
			}
			if left := each.body.run(m, frame); left > fails {
				return left - 1
			}
		}
		return holds
	}
}

// lookups decodes `dot`s, such as the steps of a reference.
func (d *decoder) lookups(target int) statement {
	type lookup struct {
		target      int
		source, key operand
	}
	all := []lookup{{target, d.operand(), d.operand()}}
	for d.continues("dot") {
		all = append(all, lookup{d.integer(), d.operand(), d.operand()})
	}
	last := all[len(all)-1].target
	refused := d.refused(last)
	return func(_ *Machine, frame []*Value) int {
		for _, each := range all {
			if assign(&frame[each.target], each.source.in(frame).get(each.key.in(frame))) == fails {
				return fails
			}
		}
		return require(frame[last] != refused)
	}
}

// call decodes a call, together with a test of its result that follows it.
func (d *decoder) call(target int) statement {
	name, operands := d.word(), d.operands()
	planned, refused := d.program.functions[name], d.refused(target)
	if planned != nil && len(operands) == 0 {
		return func(m *Machine, frame []*Value) int {
			frame[target] = m.rule(planned)
			return require(frame[target] != nil && frame[target] != refused)
		}
	}
	var builtin callable
	if planned == nil {
		builtin = d.program.builtin(name)
	}
	return func(m *Machine, frame []*Value) int {
		arguments := gather(m.push(len(operands)), operands, frame)
		if planned != nil {
			frame[target] = m.call(planned, arguments)
		} else {
			frame[target] = builtin(m, arguments)
		}
		m.pop(arguments)
		return require(frame[target] != nil && frame[target] != refused)
	}
}
