package plan

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/topdown/builtins"
)

func builtinsByName() map[string]callable {
	all := map[string]callable{}
	for name := range ast.BuiltinMap {
		all[name] = newBuiltin(name)
	}
	return all
}

func newBuiltin(name string) callable {
	stock := remembered(name, opaBuiltin(name))
	own, isOwn := ownBuiltins[name]
	if !isOwn {
		return stock
	}
	if name == ast.RegexMatch.Name {
		own.apply = remembered(name, own.apply)
	}
	if !slices.ContainsFunc(own.takes, func(takes kind) bool { return takes != anyKind }) {
		return own.apply
	}
	return func(m *Machine, arguments []*Value) *Value {
		for index, argument := range arguments {
			if argument.kind()&own.takes[index] == 0 {
				return stock(m, arguments)
			}
		}
		return own.apply(m, arguments)
	}
}

// remembered has a machine keep a builtin's results, as it does those of a planned function.
func remembered(name string, apply callable) callable {
	called := &function{id: text(name).hash, apply: apply}
	return func(m *Machine, arguments []*Value) *Value { return m.call(called, arguments, &m.builtins) }
}

// opaBuiltin calls OPA's own code. As in OPA, a builtin that fails is undefined. A relation, such as walk, gives a list.
func opaBuiltin(name string) callable {
	apply, isRelation := topdown.GetBuiltin(name), ast.BuiltinMap[name].Relation
	return func(_ *Machine, arguments []*Value) *Value {
		var operands []*ast.Term
		for _, argument := range arguments {
			operands = append(operands, argument.Term())
		}
		var results []*Value
		setting := topdown.BuiltinContext{Context: context.Background(), Metrics: metrics.NoOp(), Cache: builtins.Cache{}}
		err := apply(setting, operands, func(result *ast.Term) error {
			results = append(results, fromOPA(result.Value))
			return nil
		})
		switch _, halts := errors.AsType[topdown.Halt](err); {
		case halts:
			panic(err)
		case isRelation:
			return ordered(arrayKind, results)
		case len(results) == 0:
			return nil
		default:
			return results[0]
		}
	}
}

// ownBuiltin does the work of a builtin that is called too often, or on values too large, to convert its arguments for OPA.
// Arguments of other kinds than it takes are still left to OPA.
type ownBuiltin struct {
	takes []kind
	apply callable
}

var ownBuiltins = map[string]ownBuiltin{
	"equal":     test(anyKind, equal),
	"neq":       test(anyKind, func(a, b *Value) bool { return !equal(a, b) }),
	"lt":        test(anyKind, func(a, b *Value) bool { return compare(a, b) < 0 }),
	"lte":       test(anyKind, func(a, b *Value) bool { return compare(a, b) <= 0 }),
	"gt":        test(anyKind, func(a, b *Value) bool { return compare(a, b) > 0 }),
	"gte":       test(anyKind, func(a, b *Value) bool { return compare(a, b) >= 0 }),
	"is_number": isOf(numberKind),
	"is_string": isOf(stringKind),
	"is_array":  isOf(arrayKind),
	"is_object": isOf(objectKind),
	"is_set":    isOf(setKind),

	"startswith":  test(stringKind, func(a, b *Value) bool { return strings.HasPrefix(a.text, b.text) }),
	"contains":    test(stringKind, func(a, b *Value) bool { return strings.Contains(a.text, b.text) }),
	"regex.match": {[]kind{stringKind, stringKind}, match},
	"concat":      {[]kind{stringKind, arrayKind | setKind}, join},

	"count":             {[]kind{stringKind | collectionKinds}, count},
	"internal.member_2": test(anyKind, isMember),
	"min":               {[]kind{arrayKind | setKind}, least},
	"sort": {[]kind{arrayKind | setKind}, func(_ *Machine, in []*Value) *Value {
		return ordered(arrayKind, slices.SortedFunc(slices.Values(in[0].items), compare))
	}},
	"array.concat": {[]kind{arrayKind, arrayKind}, joined},
	"or":           {[]kind{setKind, setKind}, joined},
	"union":        {[]kind{setKind}, union},

	"graph.reachable": {[]kind{objectKind, arrayKind | setKind}, reachable},

	"object.get":     {[]kind{objectKind, anyKind, anyKind}, lookUp},
	"object.keys":    {[]kind{objectKind}, keys},
	"object.filter":  {[]kind{objectKind, collectionKinds}, func(_ *Machine, in []*Value) *Value { return pick(in[0], in[1], true) }},
	"object.remove":  {[]kind{objectKind, collectionKinds}, func(_ *Machine, in []*Value) *Value { return pick(in[0], in[1], false) }},
	"object.union":   {[]kind{objectKind, objectKind}, func(_ *Machine, in []*Value) *Value { return merge(in) }},
	"object.union_n": {[]kind{arrayKind}, mergeAll},
}

func test(takes kind, holds func(a, b *Value) bool) ownBuiltin {
	return ownBuiltin{[]kind{takes, takes}, func(_ *Machine, in []*Value) *Value { return boolean(holds(in[0], in[1])) }}
}

func isOf(wanted kind) ownBuiltin {
	return ownBuiltin{[]kind{anyKind}, func(_ *Machine, in []*Value) *Value { return boolean(in[0].kind() == wanted) }}
}

func allOf(wanted kind, values []*Value) bool {
	return !slices.ContainsFunc(values, func(value *Value) bool { return value.kind() != wanted })
}

// match has its own cache of compiled patterns, since OPA's holds only a hundred.
func match(m *Machine, in []*Value) *Value {
	stored, found := m.program.patterns.Load(in[0].text)
	if !found {
		stored, _ = regexp.Compile(in[0].text)
		m.program.patterns.Store(in[0].text, stored)
	}
	if pattern, _ := stored.(*regexp.Regexp); pattern != nil {
		return boolean(pattern.MatchString(in[1].text))
	}
	return nil
}

func join(_ *Machine, in []*Value) *Value {
	parts := make([]string, 0, 8)
	for _, part := range in[1].items {
		if parts = append(parts, part.text); part.kind() != stringKind {
			return nil
		}
	}
	return text(strings.Join(parts, in[0].text))
}

func count(_ *Machine, in []*Value) *Value {
	return integer(int64(len(in[0].items)/in[0].stride() + utf8.RuneCountInString(in[0].text)))
}

func isMember(wanted, among *Value) bool {
	if among.kind() == setKind {
		return among.position(wanted) >= 0
	}
	for at := among.stride() - 1; at < len(among.items); at += among.stride() {
		if equal(among.items[at], wanted) {
			return true
		}
	}
	return false
}

func least(_ *Machine, in []*Value) *Value {
	if len(in[0].items) == 0 {
		return nil
	}
	return slices.MinFunc(in[0].items, compare)
}

// joined makes one array or set of two.
func joined(_ *Machine, in []*Value) *Value {
	switch {
	case len(in[0].items) == 0:
		return in[1]
	case len(in[1].items) == 0:
		return in[0]
	default:
		both := withRoom(in[0].kind(), len(in[0].items)+len(in[1].items))
		both.items = append(append(both.items, in[0].items...), in[1].items...)
		return both.seal()
	}
}

func itemsOf(collections []*Value) (items []*Value) {
	size := 0
	for _, each := range collections {
		size += len(each.items)
	}
	items = make([]*Value, 0, size)
	for _, each := range collections {
		items = append(items, each.items...)
	}
	return items
}

func union(_ *Machine, in []*Value) *Value {
	if !allOf(setKind, in[0].items) {
		return nil
	}
	return collection(setKind, itemsOf(in[0].items))
}

func reachable(_ *Machine, in []*Value) *Value {
	found := map[uint64]*Value{}
	for queue := slices.Clone(in[1].items); len(queue) > 0; queue = queue[1:] {
		if next := in[0].get(queue[0]); next != nil && found[queue[0].hash] == nil {
			if found[queue[0].hash] = queue[0]; next.kind() != objectKind {
				queue = append(queue, next.items...)
			}
		}
	}
	return collection(setKind, slices.Collect(maps.Values(found)))
}

func lookUp(_ *Machine, in []*Value) *Value {
	value, path := in[0], in[1:2]
	if in[1].kind() == arrayKind {
		path = in[1].items
	}
	for _, step := range path {
		if value = value.get(step); value == nil {
			return in[2]
		}
	}
	return value
}

func keys(_ *Machine, in []*Value) *Value {
	found := make([]*Value, 0, len(in[0].items)/2)
	for entry := range slices.Chunk(in[0].items, 2) {
		found = append(found, entry[0])
	}
	return ordered(setKind, found)
}

// pick keeps the entries whose keys are, or are not, among those named.
func pick(object, named *Value, wanted bool) *Value {
	if named.kind() == arrayKind {
		named = collection(setKind, slices.Clone(named.items))
	}
	var kept []*Value
	for entry := range slices.Chunk(object.items, 2) {
		if (named.position(entry[0]) >= 0) == wanted {
			kept = append(kept, entry...)
		}
	}
	return ordered(objectKind, kept)
}

// merge is object.union: a later value replaces an earlier one, unless both are objects, which are merged in turn.
func merge(values []*Value) *Value {
	first := len(values) - 1
	for first > 0 && values[first].kind() == objectKind && values[first-1].kind() == objectKind {
		first--
	}
	if first == len(values)-1 {
		return values[first]
	}
	return ordered(objectKind, byKey(itemsOf(values[first:]), merge))
}

func mergeAll(_ *Machine, in []*Value) *Value {
	if !allOf(objectKind, in[0].items) {
		return nil
	}
	return ordered(objectKind, byKey(itemsOf(in[0].items), merge))
}
