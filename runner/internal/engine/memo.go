package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// memoSlots bounds the function results that a memo holds. A new one takes the slot of an old one.
const memoSlots = 1 << 13

// lifetime says for how long a result stays true.
type lifetime int

const (
	forQuery lifetime = iota
	forObject
	forSet
	forRun
)

// memo is OPA's cache of rule and function results, for one goroutine and one program. OPA's own
// lasts for a query; this one keeps each result for as long as nothing that it depends on changes.
type memo struct {
	reads map[ruleName]*reads
	rules map[ruleName]*memoRule
	calls [memoSlots]memoCall

	// current holds the epoch of each lifetime. A result counts only in the epoch in which it was stored.
	current [forRun + 1]int

	// nested holds an epoch for each `with` under way, in which nothing from outside holds.
	nested []int
	epochs int
}

type memoRule struct {
	lifetime lifetime
	salt     int

	epoch int
	value *ast.Term
}

type memoCall struct {
	rule      *memoRule
	arguments ast.Ref
	epoch     int
	value     *ast.Term
}

func newMemo(reads map[ruleName]*reads) *memo {
	m := &memo{reads: reads, rules: map[ruleName]*memoRule{}}
	m.forget(forRun)
	return m
}

// forget ends a lifetime and all shorter ones.
func (m *memo) forget(longest lifetime) {
	for ended := range longest + 1 {
		m.epochs++
		m.current[ended] = m.epochs
	}
	m.nested = m.nested[:0]
}

func (m *memo) rule(name ruleName) *memoRule {
	rule := m.rules[name]
	if rule != nil {
		return rule
	}
	rule = &memoRule{salt: len(m.rules) * 7919}
	switch reads := m.reads[name]; {
	case reads != nil && len(reads.input) == 0 && !reads.volatile && !reads.set:
		rule.lifetime = forRun
	case reads != nil && len(reads.input) == 0 && !reads.volatile:
		rule.lifetime = forSet
	case name[0] == libTerm.Value:
		// Libraries do not read a rule's parameters, so all of an object's rules can share their results.
		rule.lifetime = forObject
	}
	m.rules[name] = rule
	return rule
}

// place returns where the result for a key is kept. A function's key is its name and then its arguments.
func (m *memo) place(key ast.Ref) (rule *memoRule, arguments ast.Ref, epoch int) {
	var name ruleName
	if function, isCall := key[0].Value.(ast.Ref); isCall {
		if name, arguments = nameOf(function); len(arguments) == 0 {
			arguments = key[1:]
		} else {
			arguments = key
		}
	} else {
		name, arguments = nameOf(key)
	}
	rule = m.rule(name)
	if len(m.nested) > 0 {
		return rule, arguments, m.nested[len(m.nested)-1]
	}
	return rule, arguments, m.current[rule.lifetime]
}

func (m *memo) slot(rule *memoRule, arguments ast.Ref) *memoCall {
	hash := rule.salt
	for _, argument := range arguments {
		hash = hash*31 + argument.Hash()
	}
	return &m.calls[hash&(memoSlots-1)]
}

// recall returns what is stored for a rule with these arguments. The value nil stands for "undefined".
func (m *memo) recall(rule *memoRule, arguments ast.Ref, epoch int) (value *ast.Term, found bool) {
	if len(arguments) == 0 {
		return rule.value, rule.epoch == epoch
	}
	call := m.slot(rule, arguments)
	return call.value, call.rule == rule && call.epoch == epoch && slices.EqualFunc(call.arguments, arguments, (*ast.Term).Equal)
}

func (m *memo) store(rule *memoRule, arguments ast.Ref, epoch int, value *ast.Term) {
	if len(arguments) == 0 {
		rule.epoch, rule.value = epoch, value
		return
	}
	call := m.slot(rule, arguments)
	*call = memoCall{rule: rule, arguments: append(call.arguments[:0], arguments...), epoch: epoch, value: value}
}

// Get, Put, Push, Pop and Keys make a memo a topdown.VirtualCache.
func (m *memo) Get(key ast.Ref) (value *ast.Term, undefined bool) {
	if value, found := m.recall(m.place(key)); found {
		return value, value == nil
	}
	return nil, false
}

func (m *memo) Put(key ast.Ref, value *ast.Term) {
	rule, arguments, epoch := m.place(key)
	m.store(rule, arguments, epoch, value)
}

func (m *memo) Push() {
	m.epochs++
	m.nested = append(m.nested, m.epochs)
}

func (m *memo) Pop() {
	m.nested = m.nested[:len(m.nested)-1]
}

func (m *memo) Keys() []ast.Ref {
	return nil
}
