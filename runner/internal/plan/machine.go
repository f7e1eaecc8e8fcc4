// Package plan executes Rego that OPA has planned ahead of time. Package planner writes the plan.
package plan

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Program is a plan made ready for one run, on any number of cores.
type Program struct {
	functions map[string]*function
	lines     int32

	callables, patterns sync.Map
}

// function is a Rego rule or function, or a builtin. Its frame holds its arguments, its result, and then its other locals.
type function struct {
	number int32
	// text is decoded into code when it is first called.
	text string
	code atomic.Pointer[code]

	// readsInput is set once the rule has been seen to read `input`. Cores then stop trying to share its value.
	readsInput atomic.Bool
}

type code struct {
	frameSize int
	body      sequence
}

// Load takes a plan. A function is decoded when it is first called.
func Load(plan string) *Program {
	program := &Program{functions: make(map[string]*function, strings.Count(plan, "\n"))}
	for line := range strings.Lines(plan) {
		name, rest, _ := strings.Cut(line, " ")
		program.functions[name] = &function{number: program.lines, text: rest}
		program.lines++
	}
	return program
}

// Data is Rego's `data`, with the values of the rules that read nothing else. All cores share those.
type Data struct {
	root  *Value
	rules sync.Map
}

// NewData makes `data` of an object.
func NewData(root *Value) *Data {
	return &Data{root: root}
}

// The roots that Rego reads from.
const (
	inputRoot = iota
	dataRoot
)

// reads has a bit mask for each root. Bit n says that the root's nth key was read, bit absentKey that a key
// was looked up and not found, and bit wholeRoot that the root was used in any other way.
type reads [2]uint32

const absentKey, wholeRoot = 30, 31

// result is the cached value of a call. It is valid while the parts of the roots that the call read stay the same.
type result struct {
	function  *function
	arguments []*Value
	value     *Value
	roots     [2]*Value
	reads     reads
}

// Machine evaluates rules on one core.
type Machine struct {
	program *Program
	data    *Data
	roots   [2]*Value

	// reads is what the call under way has read so far.
	reads reads
	stack []*Value
	top   int

	// rules caches each rule's value, by the rule's number.
	rules []result
	// calls caches function calls, and recent converted values. Both go by hash, and a collision evicts the older entry.
	calls  [callsKept]result
	recent [1 << 13]*Value
	// kept has the hash of each entry of calls. Most calls are made only once, so one is cached only if its hash is already in seen.
	kept [callsKept]int32
	seen [1 << 14]int32
}

const callsKept = 1 << 12

// NewMachine returns a machine with empty caches.
func (p *Program) NewMachine() *Machine {
	return &Machine{program: p, rules: make([]result, p.lines)}
}

// Evaluate returns the value of a rule such as "data.lib.workloads.pod", for an input that is an object.
// A plan evaluates more than OPA's interpreter does, so it may fail where that would not.
func (m *Machine) Evaluate(rule string, input *Value, data *Data) (value *Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s: %v", rule, cause)
		}
	}()
	called := m.program.functions[rule]
	if called == nil {
		return nil, fmt.Errorf("%s is not in the plan", rule)
	}
	m.data, m.roots, m.top = data, [2]*Value{input, data.root}, 0
	return m.rule(called), nil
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

func (m *Machine) rule(called *function) *Value {
	known := &m.rules[called.number]
	switch {
	case known.function != nil && m.stillHolds(known):
	case called.readsInput.Load() || m.roots[dataRoot] != m.data.root:
		m.run(called, nil, known)
	default:
		m.share(called, known)
	}
	return m.use(known)
}

func (m *Machine) call(called *function, arguments []*Value) *Value {
	hash := hashOf(called.number, arguments)
	known, kept, seen := &m.calls[uint32(hash)%callsKept], &m.kept[uint32(hash)%callsKept], &m.seen[int(uint32(hash)>>8)%len(m.seen)]
	switch {
	case *kept == hash && known.function == called && m.stillHolds(known) && slices.EqualFunc(known.arguments, arguments, equal):
	case *seen == hash:
		m.run(called, arguments, known)
		*kept, known.arguments = hash, append(known.arguments[:0], arguments...)
	default:
		*seen = hash
		return m.evaluate(called, arguments)
	}
	return m.use(known)
}

// use returns a cached value, and counts what it read as read by the caller.
func (m *Machine) use(known *result) *Value {
	m.reads = reads{m.reads[inputRoot] | known.reads[inputRoot], m.reads[dataRoot] | known.reads[dataRoot]}
	return known.value
}

// stillHolds reports whether the roots have the same values as before at every key that a cached call read.
func (m *Machine) stillHolds(known *result) bool {
	for root, keys := range known.reads {
		then, now := known.roots[root], m.roots[root]
		for ; keys != 0 && then != now; keys &= keys - 1 {
			switch at := 2 * bits.TrailingZeros32(keys); {
			case at == 2*wholeRoot || now.kind != objectKind:
				return false
			case at == 2*absentKey:
				if !sameKeys(then, now) {
					return false
				}
			case at >= len(now.items) || then.items[at+1] != now.items[at+1] || !equal(then.items[at], now.items[at]):
				return false
			}
		}
	}
	return true
}

func sameKeys(a, b *Value) bool {
	same := len(a.items) == len(b.items)
	for at := 0; same && at < len(a.items); at += 2 {
		same = equal(a.items[at], b.items[at])
	}
	return same
}

func (m *Machine) evaluate(called *function, arguments []*Value) *Value {
	code := called.code.Load()
	if code == nil {
		code = (&decoder{program: m.program, rest: called.text}).function()
		called.code.Store(code)
	}
	frame := m.push(code.frameSize)
	frame[copy(frame, arguments)] = nil
	code.body.run(m, frame)
	m.pop(frame)
	return frame[len(arguments)]
}

// run evaluates a call, and notes what it read.
func (m *Machine) run(called *function, arguments []*Value, into *result) {
	outer := m.reads
	m.reads = reads{}
	value := m.evaluate(called, arguments)
	into.function, into.value, into.roots, into.reads, m.reads = called, value, m.roots, m.reads, outer
}

// share lets one core evaluate a rule while the others wait. They all use its value, unless the rule turns out to read `input`.
func (m *Machine) share(rule *function, into *result) {
	type place struct {
		sync.Mutex
		result
	}
	stored, _ := m.data.rules.LoadOrStore(rule, &place{})
	shared, _ := stored.(*place)
	shared.Lock()
	defer shared.Unlock()
	if shared.function != nil {
		*into = shared.result
	} else if m.run(rule, nil, into); into.reads[inputRoot] == 0 {
		shared.result = *into
	} else {
		rule.readsInput.Store(true)
	}
}

// read returns a root's value at key, or with a nil key the root itself.
func (m *Machine) read(root int, key *Value) *Value {
	value := m.roots[root]
	if key != nil && value.kind == objectKind {
		switch at := value.position(key); {
		case at < 0:
			m.reads[root] |= 1 << absentKey
			return nil
		case at/2 < absentKey:
			m.reads[root] |= 1 << (at / 2)
			return value.items[at+1]
		}
	}
	m.reads[root] |= 1 << wholeRoot
	if key == nil {
		return value
	}
	return value.get(key)
}
