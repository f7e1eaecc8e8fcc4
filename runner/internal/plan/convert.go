package plan

import (
	"hash/maphash"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Value converts anything that encoding/json could write. A part of it may be a *Value already.
// Recently converted parts are reused where they are equal, which more than halves the memory of a large set.
func (m *Machine) Value(from any) *Value {
	switch from := from.(type) {
	case *Value:
		return from
	case string:
		return m.recentText(from)
	case bool:
		return boolean(from)
	case int64:
		return integer(from)
	case []any:
		items := m.push(len(from))
		defer m.pop(items)
		for index, item := range from {
			items[index] = m.Value(item)
		}
		return m.recentCollection(arrayKind, items)
	case map[string]any:
		keys := make([]string, 0, 16)
		for key := range from {
			keys = append(keys, key)
		}
		slices.Sort(keys)
		items := m.push(2 * len(keys))
		defer m.pop(items)
		for index, key := range keys {
			items[2*index], items[2*index+1] = m.recentText(key), m.Value(from[key])
		}
		return m.recentCollection(objectKind, items)
	default:
		return fromOPA(ast.MustInterfaceToValue(from))
	}
}

func (m *Machine) recentText(wanted string) *Value {
	hash := stringKind.with(maphash.String(seed, wanted))
	slot := &m.recent[hash>>8%uint64(len(m.recent))]
	if *slot == nil || (*slot).hash != hash {
		*slot = &Value{hash: hash, text: wanted}
	}
	return *slot
}

func (m *Machine) recentCollection(of kind, items []*Value) *Value {
	hash := of.with(hashOf(0, items))
	slot := &m.recent[hash>>8%uint64(len(m.recent))]
	if *slot == nil || (*slot).hash != hash {
		*slot = &Value{hash: hash, items: slices.Clone(items)}
	}
	return *slot
}

func fromOPA(from ast.Value) *Value {
	var items []*Value
	add := func(item *ast.Term) { items = append(items, fromOPA(item.Value)) }
	switch from := from.(type) {
	case ast.Boolean:
		return boolean(bool(from))
	case ast.Number:
		return number(string(from))
	case ast.String:
		return text(string(from))
	case *ast.Array:
		from.Foreach(add)
		return ordered(arrayKind, items)
	case ast.Set:
		from.Foreach(add)
		return collection(setKind, items)
	case ast.Object:
		from.Foreach(func(key, value *ast.Term) { add(key); add(value) })
		return collection(objectKind, items)
	default:
		return null
	}
}

// Term returns the value as OPA's.
func (v *Value) Term() *ast.Term {
	if v == nil {
		return nil
	}
	items := make([]*ast.Term, len(v.items))
	for index, item := range v.items {
		items[index] = item.Term()
	}
	switch v.kind() {
	case booleanKind:
		return ast.InternedTerm(v == yes)
	case numberKind:
		return ast.NewTerm(v.spelling())
	case stringKind:
		return ast.StringTerm(v.text)
	case arrayKind:
		return ast.ArrayTerm(items...)
	case setKind:
		if len(items) == 0 {
			return ast.InternedEmptySet
		}
		return ast.SetTerm(items...)
	case objectKind:
		object := ast.NewObjectWithCapacity(len(items) / 2)
		for entry := range slices.Chunk(items, 2) {
			object.Insert(entry[0], entry[1])
		}
		return ast.NewTerm(object)
	default:
		return ast.InternedNullTerm
	}
}
