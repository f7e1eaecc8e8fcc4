// Package plan executes Rego that OPA has planned ahead of time. Package planner writes the plan.
package plan

import (
	"fmt"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"
)

// Program is a plan made ready for one run, on any number of cores.
type Program struct {
	// callables holds the plan's functions, the builtins and the facts, by their names.
	callables map[string]callable
	// slots gives each fact's place, by its root and the rest of its name. dataFacts has a bit for each place of `data`.
	slots     map[[2]string]int
	dataFacts uint32
	rules     int

	// shared holds the values of the rules that read no `input`, and patterns the compiled regular expressions.
	shared, patterns sync.Map
}

// Facts are the parts of `input` and `data`, in the order in which Load got their names. An absent one is nil.
type Facts [32]*Value

type callable func(m *Machine, arguments []*Value) *Value

// function is a Rego rule or function, or a builtin, whose results are worth keeping.
type function struct {
	id    uint64
	apply callable
	// readsInput is set once a rule has been seen to. Cores then stop trying to share its value.
	readsInput atomic.Bool
}

// Load takes a plan, and the names of the facts that it reads, such as "input.object".
func Load(plan string, facts []string) *Program {
	p := &Program{callables: builtinsByName(), slots: map[[2]string]int{}}
	for slot, name := range facts {
		root, key, _ := strings.Cut(name, ".")
		if p.slots[[2]string{root, key}] = slot; root == "data" {
			p.dataFacts |= 1 << slot
		}
		p.callables[name] = func(m *Machine, fallback []*Value) *Value {
			if m.reads |= 1 << slot; m.Facts[slot] == nil && len(fallback) > 0 {
				return fallback[0]
			}
			return m.Facts[slot]
		}
	}
	for line := range strings.Lines(plan) {
		name, rest, _ := strings.Cut(line, " ")
		called, number := &function{id: text(name).hash, apply: p.decodeLater(rest)}, p.rules
		p.callables[name] = func(m *Machine, arguments []*Value) *Value {
			if len(arguments) == 0 {
				return m.rule(called, &m.rules[number])
			}
			return m.call(called, arguments, &m.calls)
		}
		p.rules++
	}
	return p
}

// result is the value of a call. It holds for as long as the facts that the call read have the same stamp.
type result struct {
	call, stamp uint64
	reads       uint32
	value       *Value
}

// Machine evaluates rules on one core.
type Machine struct {
	program *Program
	Facts   Facts
	// reads has a bit for each fact that the call under way has read.
	reads uint32

	stack []*Value
	top   int

	rules []result
	// Builtins are slow and mostly called again, so their results are kept apart from the many calls that are made only once.
	calls, builtins results
	// recent keeps converted values as results does.
	recent [1 << 13]*Value
}

// results are kept by their hash, and a new one evicts an older one.
type results [1 << 12]result

// NewMachine returns a machine that knows no results yet.
func (p *Program) NewMachine() *Machine {
	return &Machine{program: p, rules: make([]result, p.rules)}
}

// Give sets the facts that are named by these keys below a root, such as "input".
func (m *Machine) Give(root string, values map[string]any) {
	for key, value := range values {
		slot, isFact := m.program.slots[[2]string{root, key}]
		if !isFact {
			panic("Load was not told of the fact " + key)
		}
		m.Facts[slot] = m.Value(value)
	}
}

// Evaluate returns the value of a rule such as "data.lib.workloads.pod".
// A plan evaluates more than OPA's interpreter does, so it may fail where that would not.
func (m *Machine) Evaluate(rule string) (value *Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", rule, cause)
		}
	}()
	m.top = 0
	return m.program.callables[rule](m, nil), nil
}

func (m *Machine) push(size int) []*Value {
	if m.top += size; m.top > len(m.stack) {
		// The frames in use keep the old stack.
		m.stack = make([]*Value, 2*m.top)
	}
	return m.stack[m.top-size : m.top : m.top]
}

func (m *Machine) pop(frame []*Value) {
	m.top -= len(frame)
}

func (m *Machine) stamp(reads uint32) (stamp uint64) {
	for ; reads != 0; reads &= reads - 1 {
		if stamp = mix(stamp, 0); m.Facts[bits.TrailingZeros32(reads)] != nil {
			stamp ^= m.Facts[bits.TrailingZeros32(reads)].hash
		}
	}
	return stamp
}

func (m *Machine) call(called *function, arguments []*Value, kept *results) *Value {
	call := hashOf(called.id, arguments)
	known := &kept[call%uint64(len(kept))]
	if known.call != call || known.stamp != m.stamp(known.reads) {
		*known = m.measure(called, arguments, call)
	}
	m.reads |= known.reads
	return known.value
}

func (m *Machine) rule(called *function, known *result) *Value {
	if known.call == 0 || known.stamp != m.stamp(known.reads) {
		*known = m.share(called)
	}
	m.reads |= known.reads
	return known.value
}

// measure makes a call, and notes what it read.
func (m *Machine) measure(called *function, arguments []*Value, call uint64) (made result) {
	outer := m.reads
	m.reads = 0
	value := called.apply(m, arguments)
	made, m.reads = result{call: call, stamp: m.stamp(m.reads), reads: m.reads, value: value}, outer
	return made
}

// share lets one core evaluate a rule while the others wait. They all use its value, unless the rule turns out to read `input`.
func (m *Machine) share(rule *function) result {
	if rule.readsInput.Load() {
		return m.measure(rule, nil, rule.id)
	}
	type place struct {
		sync.Mutex
		result
	}
	stored, _ := m.program.shared.LoadOrStore(mix(rule.id, m.stamp(m.program.dataFacts)), &place{})
	shared, _ := stored.(*place)
	shared.Lock()
	defer shared.Unlock()
	if shared.call == 0 || shared.stamp != m.stamp(shared.reads) {
		shared.result = m.measure(rule, nil, rule.id)
	}
	if shared.reads&^m.program.dataFacts != 0 {
		rule.readsInput.Store(true)
	}
	return shared.result
}
