package plan

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// kind is a bit, so that several make a mask. The kinds rise in the order in which Rego sorts them.
type kind uint8

const (
	nullKind kind = 1 << iota
	booleanKind
	numberKind
	stringKind
	arrayKind
	objectKind
	setKind

	collectionKinds = arrayKind | objectKind | setKind
	anyKind         = math.MaxUint8
)

// Value is a Rego value, which never changes. The nil Value is "undefined".
type Value struct {
	kind kind
	// open marks a collection that is still being filled, and is seen by nothing but the statements that fill it.
	open bool
	// hash is the same for equal values. It is the value itself for a boolean, and for a number that has no text.
	hash int32
	text string
	// items holds an array's items, a set's members sorted, or an object's sorted keys, each followed by its value.
	items []*Value
}

var (
	null, no, yes = &Value{kind: nullKind}, &Value{kind: booleanKind}, &Value{kind: booleanKind, hash: 1}

	seed = maphash.MakeSeed()

	// indexes spares an allocation at each step through a list.
	indexes = func() (values [256]Value) {
		for index := range values {
			values[index] = Value{kind: numberKind, hash: int32(index)}
		}
		return values
	}()
)

func boolean(holds bool) *Value {
	if holds {
		return yes
	}
	return no
}

func integer(whole int64) *Value {
	switch {
	case whole >= 0 && whole < int64(len(indexes)):
		return &indexes[whole]
	case whole == int64(int32(whole)):
		return &Value{kind: numberKind, hash: int32(whole)}
	default:
		return number(strconv.FormatInt(whole, 10))
	}
}

// number keeps the spelling of all but small integers, as OPA does: 1.0 equals 1, but is printed as written.
func number(text string) *Value {
	if whole, err := strconv.ParseInt(text, 10, 32); err == nil && text != "-0" {
		return integer(whole)
	}
	rounded, _ := strconv.ParseFloat(text, 64)
	if rounded == float64(int32(rounded)) {
		return &Value{kind: numberKind, hash: int32(rounded), text: text}
	}
	return &Value{kind: numberKind, hash: int32(maphash.Comparable(seed, rounded)), text: text}
}

func (v *Value) isSmallInteger() bool {
	return v.kind == numberKind && v.text == ""
}

func (v *Value) spelling() ast.Number {
	if v.text == "" {
		return ast.Number(strconv.Itoa(int(v.hash)))
	}
	return ast.Number(v.text)
}

func text(text string) *Value {
	return &Value{kind: stringKind, hash: int32(maphash.String(seed, text)), text: text}
}

func hashOf(start int32, items []*Value) int32 {
	hash := uint64(start)
	for _, item := range items {
		hash = (hash + uint64(item.hash) + uint64(item.kind)<<32) * 0x9e3779b97f4a7c15
		hash ^= hash >> 32
	}
	return int32(hash)
}

// withRoom starts a collection. A small one takes one allocation, not two.
func withRoom(of kind, room int) *Value {
	switch {
	case room <= 4:
		made := new(struct {
			Value
			room [4]*Value
		})
		made.kind, made.items = of, made.room[:0]
		return &made.Value
	case room <= 10:
		made := new(struct {
			Value
			room [10]*Value
		})
		made.kind, made.items = of, made.room[:0]
		return &made.Value
	default:
		return &Value{kind: of, items: make([]*Value, 0, room)}
	}
}

func (v *Value) hashed() *Value {
	v.open, v.hash = false, hashOf(int32(v.kind), v.items)
	return v
}

// ordered makes a collection of items that are in order already.
func ordered(of kind, items []*Value) *Value {
	return (&Value{kind: of, items: items}).hashed()
}

// collection takes items in any order, and sorts that slice in place.
func collection(of kind, items []*Value) *Value {
	return (&Value{kind: of, items: items}).seal()
}

// seal ends the filling of a collection.
func (v *Value) seal() *Value {
	switch v.kind {
	case setKind:
		slices.SortFunc(v.items, compare)
		v.items = slices.CompactFunc(v.items, equal)
	case objectKind:
		v.items = byKey(v.items, settle)
		for _, item := range v.items {
			if item.open {
				item.seal()
			}
		}
	}
	return v.hashed()
}

// settle resolves a key that was added several times. The values must be equal, unless they are
// open collections, as the parts of a rule such as `p[a][b]` are. Those are joined.
func settle(values []*Value) *Value {
	first := values[0]
	for _, other := range values[1:] {
		if first.open && other.open && first.kind == other.kind {
			first.items = append(first.items, other.items...)
		} else if first.open || other.open || !equal(first, other) {
			panic("an object's key has more than one value")
		}
	}
	return first
}

// byKey sorts an object's items, and has choose pick among the values of a repeated key, which come in their order.
func byKey(items []*Value, choose func(values []*Value) *Value) []*Value {
	rising := true
	for at := 2; rising && at < len(items); at += 2 {
		rising = compare(items[at-2], items[at]) < 0
	}
	if rising {
		return items
	}
	order := make([]int, 0, 16)
	for at := 0; at < len(items); at += 2 {
		order = append(order, at)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compare(items[a], items[b]), a-b) })
	sorted := make([]*Value, 0, len(items))
	for len(order) > 0 {
		key := items[order[0]]
		sorted = append(sorted, key)
		start := len(sorted)
		for ; len(order) > 0 && equal(items[order[0]], key); order = order[1:] {
			sorted = append(sorted, items[order[0]+1])
		}
		if len(sorted) > start+1 {
			sorted = append(sorted[:start], choose(sorted[start:]))
		}
	}
	return sorted
}

func equal(a, b *Value) bool {
	return a == b || a.hash == b.hash && compare(a, b) == 0
}

func compare(a, b *Value) int {
	switch {
	case a == b:
		return 0
	case a.kind != b.kind:
		return cmp.Compare(a.kind, b.kind)
	case a.kind == stringKind:
		return strings.Compare(a.text, b.text)
	case a.kind&collectionKinds != 0:
		return slices.CompareFunc(a.items, b.items, compare)
	case a.text != "" || b.text != "":
		return ast.NumberCompare(a.spelling(), b.spelling())
	default:
		return cmp.Compare(a.hash, b.hash)
	}
}

// stride is the number of items that make one entry.
func (v *Value) stride() int {
	if v.kind == objectKind {
		return 2
	}
	return 1
}

// fewItems is the size up to which comparing each key's hash beats a binary search.
const fewItems = 64

// position returns where an object's key or a set's member stands among the items, or -1.
func (v *Value) position(key *Value) int {
	stride := v.stride()
	low, high := 0, len(v.items)
	for high-low > fewItems {
		if middle := (low + high) / 2 / stride * stride; compare(v.items[middle], key) <= 0 {
			low = middle
		} else {
			high = middle
		}
	}
	for at := low; at < high; at += stride {
		if item := v.items[at]; item.hash == key.hash && (item.kind == stringKind && key.kind == stringKind && item.text == key.text || equal(item, key)) {
			return at
		}
	}
	return -1
}

// get is Rego's v[key].
func (v *Value) get(key *Value) *Value {
	switch v.kind {
	case objectKind, setKind:
		if at := v.position(key); at >= 0 {
			return v.items[at+v.stride()-1]
		}
	case arrayKind:
		index, whole := int(key.hash), key.isSmallInteger()
		if !whole && key.kind == numberKind {
			index, whole = key.spelling().Int()
		}
		if whole && index >= 0 && index < len(v.items) {
			return v.items[index]
		}
	}
	return nil
}

// EachKey visits the keys of every object in the value, at any depth.
func (v *Value) EachKey(visit func(string)) {
	for at, item := range v.items {
		if v.kind == objectKind && at%2 == 0 {
			visit(item.text)
		} else if len(item.items) > 0 {
			item.EachKey(visit)
		}
	}
}

// With returns an object that has value at key, and is otherwise this one.
func (v *Value) With(key, value *Value) *Value {
	at := v.position(key)
	switch {
	case at < 0:
		return collection(objectKind, append(slices.Clip(v.items), key, value))
	case equal(v.items[at+1], value):
		return v
	default:
		return ordered(objectKind, slices.Replace(slices.Clone(v.items), at+1, at+2, value))
	}
}
