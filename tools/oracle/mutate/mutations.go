package mutate

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// A mutation changes the object at or around a path, or reports that it does not suit the place.
type mutation struct {
	name   string
	weight int
	apply  func(g *Generator, root object, at path) bool
}

// Mutations that only a decoder has to notice weigh least.
var weightedMutations = byWeight([]mutation{
	{"delete", 8, deleteField},
	{"null", 3, replacing(func(*Generator, any) (any, bool) { return nil, true })},
	{"empty", 8, replacing(emptied)},
	{"wrong-type", 1, replacing(otherType)},
	{"number", 30, replacing(otherNumber)},
	{"flip", 20, replacing(flipped)},
	{"text", 10, replacing(editedText)},
	{"odd-value", 14, replacing(oddText)},
	{"duplicate-item", 12, replacing(withRepeatedItem)},
	{"many-items", 2, replacing(withManyItems)},
	{"key", 8, renameKey},
	{"borrow", 12, borrowValue},
	{"copy", 4, copyWithin},
	{"graft", 16, graftSibling},
	{"add-field", 20, addField},
	{"add-item", 12, addItem},
})

func byWeight(mutations []mutation) []mutation {
	var weighted []mutation
	for _, each := range mutations {
		weighted = append(weighted, slices.Repeat([]mutation{each}, each.weight)...)
	}
	return weighted
}

func replacing(replace func(*Generator, any) (any, bool)) func(*Generator, object, path) bool {
	return func(g *Generator, root object, at path) bool {
		value, ok := replace(g, get(root, at))
		if ok {
			set(root, at, clone(value))
		}
		return ok
	}
}

func deleteField(_ *Generator, root object, at path) bool {
	remove(root, at)
	return true
}

func emptied(_ *Generator, value any) (any, bool) {
	switch value.(type) {
	case object:
		return object{}, true
	case []any:
		return []any{}, true
	case string:
		return "", true
	case json.Number:
		return json.Number("0"), true
	default:
		return nil, false
	}
}

func otherType(g *Generator, value any) (any, bool) {
	return pick(g, []any{"text", "1", json.Number("1"), json.Number("1.5"), true, []any{value}, []any{}, object{}}), true
}

func otherNumber(g *Generator, value any) (any, bool) {
	number, ok := value.(json.Number)
	if whole, err := number.Int64(); err == nil && g.chance(25) {
		return json.Number(strconv.FormatInt(pick(g, []int64{whole - 1, whole + 1, -whole, whole * 10}), 10)), true
	}
	if g.chance(10) {
		return pick(g, percentages), ok
	}
	return json.Number(pick(g, boundaryNumbers)), ok
}

func flipped(_ *Generator, value any) (any, bool) {
	flag, ok := value.(bool)
	return !flag, ok
}

func withRepeatedItem(g *Generator, value any) (any, bool) {
	items, _ := value.([]any)
	if len(items) == 0 {
		return nil, false
	}
	return append(items, pick(g, items)), true
}

// withManyItems grows a list to just at or past a usual limit, numbering the copies so that they differ.
func withManyItems(g *Generator, value any) (any, bool) {
	items, _ := value.([]any)
	if len(items) == 0 || len(items) > 3 {
		return nil, false
	}
	for length := pick(g, []int{4, 8, 9, 20, 21, 32, 33, 64, 65, 101}); len(items) < length; {
		item, suffix := clone(items[0]), strconv.Itoa(len(items))
		switch typed := item.(type) {
		case string:
			item = typed + suffix
		case json.Number:
			item = json.Number(suffix)
		case object:
			if name, ok := typed["name"].(string); ok {
				typed["name"] = name + suffix
			}
		}
		items = append(items, item)
	}
	return items, true
}

// renameKey changes the keys of maps such as labels and resource lists, and rarely a field's name.
func renameKey(g *Generator, root object, at path) bool {
	key, isKey := at[len(at)-1].(string)
	keys := at.parent().keys()
	if inMap := len(keys) > 0 && slices.Contains(mapFields, keys[len(keys)-1]); !isKey || (!inMap && !g.chance(5)) {
		return false
	}
	renamed := g.edit(key)
	if g.chance(70) {
		renamed = pick(g, pick(g, [][]string{resourceNames, resourceNames, qualifiedNames}))
	}
	value := get(root, at)
	if g.chance(70) {
		remove(root, at)
	}
	set(root, at.parent().child(renamed), clone(value))
	return true
}

// borrowValue takes what the same field, or one of the same name, holds in another seed.
func borrowValue(g *Generator, root object, at path) bool {
	values := g.values[pick(g, []string{meaning(root, at), meaning(root, at), bareName(at)})]
	if len(values) < 2 {
		return false
	}
	set(root, at, clone(pick(g, values)))
	return true
}

// copyWithin makes two fields of the same name in one object equal.
func copyWithin(g *Generator, root object, at path) bool {
	others := slices.DeleteFunc(pathsBelow(root, nil), func(other path) bool {
		return bareName(other) != bareName(at) || slices.Equal(other, at)
	})
	if len(others) == 0 {
		return false
	}
	set(root, at, clone(get(root, pick(g, others))))
	return true
}

// graftSibling adds a field that stands beside this one in another seed.
func graftSibling(g *Generator, root object, at path) bool {
	parent, isObject := get(root, at.parent()).(object)
	donors := g.values[meaning(root, at.parent())]
	if !isObject || len(donors) == 0 {
		return false
	}
	donor, _ := pick(g, donors).(object)
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(donor)), func(key string) bool { return parent[key] != nil })
	if len(missing) == 0 {
		return false
	}
	key := pick(g, missing)
	parent[key] = clone(donor[key])
	return true
}

// addItem puts an item of the same list in another seed at a random place.
func addItem(g *Generator, root object, at path) bool {
	items, isList := get(root, at).([]any)
	donors := g.values[meaning(root, at)+".[]"]
	if !isList || len(donors) == 0 {
		return false
	}
	set(root, at, slices.Insert(items, g.random.IntN(len(items)+1), clone(pick(g, donors))))
	return true
}
