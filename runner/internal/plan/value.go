package plan

import (
	"cmp"
	"hash/maphash"
	"math/big"
	"math/bits"
	"math/rand/v2"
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
	// open is added to the kind of a collection that is still being filled, and is seen by nothing but the statements that fill it.
	open

	collectionKinds = arrayKind | objectKind | setKind
	anyKind         = open - 1
)

// Value is a Rego value, which never changes. The nil Value is "undefined".
type Value struct {
	// hash has the kind in its lowest byte. The rest is the value itself for a boolean or a small integer, and else a hash of it.
	// Values with one hash count as equal. The seed differs in each run, and two others meet by chance once in 2^56 comparisons.
	hash uint64
	text string
	// items holds an array's items, a set's members sorted, or an object's sorted keys, each followed by its value.
	items []*Value
}

var (
	null, no, yes = &Value{hash: nullKind.with(0)}, &Value{hash: booleanKind.with(0)}, &Value{hash: booleanKind.with(1)}

	seed  = maphash.MakeSeed()
	salts = [2]uint64{rand.Uint64(), rand.Uint64()}

	// indexes spares an allocation at each step through a list.
	indexes = func() (values [256]Value) {
		for index := range values {
			values[index].hash = numberKind.with(uint64(index))
		}
		return values
	}()
)

func (k kind) with(content uint64) uint64 { return content<<8 | uint64(k) }

func (v *Value) kind() kind   { return kind(v.hash) &^ open }
func (v *Value) isOpen() bool { return kind(v.hash)&open != 0 }
func (v *Value) integer() int { return int(int64(v.hash) >> 8) }

func equal(a, b *Value) bool { return a.hash == b.hash }

// mix is the step of wyhash, which Go's runtime uses too. maphash is too slow for a few words at each call.
func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^salts[0], b^salts[1])
	return high ^ low
}

func hashOf(hash uint64, items []*Value) uint64 {
	for _, item := range items {
		hash = mix(hash, item.hash)
	}
	return mix(hash, uint64(len(items)))
}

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
		return &Value{hash: numberKind.with(uint64(whole))}
	default:
		return number(strconv.FormatInt(whole, 10))
	}
}

// number keeps the spelling of all but small integers, as OPA does: 1.0 equals 1, but is printed as written.
func number(text string) *Value {
	if whole, err := strconv.ParseInt(text, 10, 32); err == nil && text != "-0" {
		return integer(whole)
	}
	exact, _, err := big.ParseFloat(text, 10, 512, big.ToNearestEven)
	if err != nil {
		panic(err)
	}
	if whole, accuracy := exact.Int64(); accuracy == big.Exact && whole == int64(int32(whole)) {
		return &Value{hash: integer(whole).hash, text: text}
	}
	return &Value{hash: numberKind.with(maphash.String(seed, exact.Text('p', 0))), text: text}
}

func (v *Value) spelling() ast.Number {
	if v.text == "" {
		return ast.Number(strconv.Itoa(v.integer()))
	}
	return ast.Number(v.text)
}

func text(text string) *Value {
	return &Value{hash: stringKind.with(maphash.String(seed, text)), text: text}
}

// withRoom starts a collection. A small one takes one allocation, not two.
func withRoom(of kind, room int) *Value {
	switch {
	case room <= 2:
		return inOnePiece(of, func(room *[2]*Value) []*Value { return room[:0] })
	case room <= 6:
		return inOnePiece(of, func(room *[6]*Value) []*Value { return room[:0] })
	default:
		return &Value{hash: uint64(of | open), items: make([]*Value, 0, room)}
	}
}

func inOnePiece[Room any](of kind, items func(*Room) []*Value) *Value {
	made := new(struct {
		Value
		room Room
	})
	made.hash, made.items = uint64(of|open), items(&made.room)
	return &made.Value
}

// ordered makes a collection of items that are in order already.
func ordered(of kind, items []*Value) *Value {
	return &Value{hash: of.with(hashOf(0, items)), items: items}
}

// collection takes items in any order, and sorts that slice in place.
func collection(of kind, items []*Value) *Value {
	return (&Value{hash: uint64(of | open), items: items}).seal()
}

// seal ends the filling of a collection.
func (v *Value) seal() *Value {
	switch kind(v.hash) {
	case open | arrayKind:
	case open | setKind:
		slices.SortFunc(v.items, compare)
		v.items = slices.CompactFunc(v.items, equal)
	case open | objectKind:
		v.items = byKey(v.items, settle)
		for _, item := range v.items {
			item.seal()
		}
	default:
		return v
	}
	v.hash = v.kind().with(hashOf(0, v.items))
	return v
}

// settle resolves a key that was added several times. The values must be equal, unless they are
// open collections, as the parts of a rule such as `p[a][b]` are. Those are joined.
func settle(values []*Value) *Value {
	first := values[0]
	for _, other := range values[1:] {
		if first.isOpen() && equal(first, other) {
			first.items = append(first.items, other.items...)
		} else if !equal(first, other) {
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

func compare(a, b *Value) int {
	switch {
	case equal(a, b):
		return 0
	case a.kind() != b.kind():
		return cmp.Compare(a.kind(), b.kind())
	case a.kind() == stringKind:
		return strings.Compare(a.text, b.text)
	case a.kind()&collectionKinds != 0:
		return slices.CompareFunc(a.items, b.items, compare)
	case a.text != "" || b.text != "":
		return ast.NumberCompare(a.spelling(), b.spelling())
	default:
		return cmp.Compare(a.integer(), b.integer())
	}
}

// stride is the number of items that make one entry.
func (v *Value) stride() int {
	if v.kind() == objectKind {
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
		if equal(v.items[at], key) {
			return at
		}
	}
	return -1
}

// get is Rego's v[key].
func (v *Value) get(key *Value) *Value {
	switch v.kind() {
	case objectKind, setKind:
		if at := v.position(key); at >= 0 {
			return v.items[at+v.stride()-1]
		}
	case arrayKind:
		if index := key.integer(); key.kind() == numberKind && index >= 0 && index < len(v.items) {
			return v.items[index]
		}
	}
	return nil
}

// EachKey visits the keys of every object in the value, at any depth.
func (v *Value) EachKey(visit func(string)) {
	for at, item := range v.items {
		if v.kind() == objectKind && at%2 == 0 {
			visit(item.text)
		} else if len(item.items) > 0 {
			item.EachKey(visit)
		}
	}
}
