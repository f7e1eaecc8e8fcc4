package parse

import (
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"strconv"
	"strings"
	"sync"
)

// maxDepth is the deepest nesting that is read.
const maxDepth = 1000

var (
	errTooDeep = fmt.Errorf("the document is nested deeper than the limit of %d levels", maxDepth)
	errNotJSON = errors.New("infinity and NaN have no JSON form")
	errNullKey = errors.New("a key is null")
	errNoBreak = errors.New("the line is spaced with no-break spaces (U+00A0), which YAML reads as letters")
)

// converter gives a decoded value the types that it has after a trip through JSON.
type converter struct {
	// recent, if there is room, holds parts by their hash, to stand in for later ones that are equal.
	// Manifests repeat so much that this saves nearly half of their memory.
	recent []part
	// fields holds those of the maps that are being converted.
	fields []field
}

// part is a converted value. Parts with one hash count as equal: two others meet by chance once in 2^64 comparisons.
type part struct {
	value any
	hash  uint64
}

type field struct {
	key   string
	value any
}

var (
	seed = maphash.MakeSeed()

	sharingConverters = sync.Pool{New: func() any { return &converter{recent: make([]part, 1<<12)} }}
)

// toJSON changes lists in place. A value that is shared has parts in common with others, and so must never be changed.
func toJSON(decoded any, shared bool) (any, error) {
	c := &converter{}
	if shared {
		c, _ = sharingConverters.Get().(*converter)
		defer sharingConverters.Put(c)
	}
	converted, err := c.convert(decoded, 0)
	return converted.value, err
}

func (c *converter) convert(decoded any, depth int) (part, error) {
	if depth > maxDepth {
		return part{}, errTooDeep
	}
	switch value := decoded.(type) {
	case string:
		return c.share(maphash.String(seed, value), func() any { return decoded }), nil
	case map[any]any:
		return convertMap(c, value, depth)
	case map[string]any:
		return convertMap(c, value, depth)
	case []any:
		hash := joined('[', 0)
		for index, item := range value {
			converted, err := c.convert(item, depth+1)
			if err != nil {
				return part{}, err
			}
			value[index], hash = converted.value, joined(hash, converted.hash)
		}
		return c.share(hash, func() any { return decoded }), nil
	default:
		scalar, err := scalarToJSON(decoded)
		return part{scalar, scalarHash(scalar)}, err
	}
}

func convertMap[Key comparable](c *converter, value map[Key]any, depth int) (part, error) {
	start, hash := len(c.fields), joined('{', 0)
	defer func() { c.fields = c.fields[:start] }()
	for key, item := range value {
		if any(key) == nil {
			return part{}, errNullKey
		}
		name := keyText(key)
		if strings.HasPrefix(name, noBreakSpace) {
			return part{}, errNoBreak
		}
		// Of 1 and "1", kubectl keeps either by chance.
		if _, isText := any(key).(string); !isText && hasKey(value, name) {
			continue
		}
		converted, err := c.convert(item, depth+1)
		if err != nil {
			return part{}, err
		}
		// A sum does not depend on the order of the keys.
		c.fields, hash = append(c.fields, field{name, converted.value}), hash+joined(maphash.String(seed, name), converted.hash)
	}
	return c.share(hash, func() any {
		fields := make(map[string]any, len(value))
		for _, each := range c.fields[start:] {
			fields[each.key] = each.value
		}
		return fields
	}), nil
}

func hasKey[Key comparable](value map[Key]any, name string) bool {
	key, _ := any(name).(Key)
	_, found := value[key]
	return found
}

func joined(a, b uint64) uint64 {
	return maphash.Comparable(seed, [2]uint64{a, b})
}

// share returns the recent part with this hash, or else a new one.
func (c *converter) share(hash uint64, build func() any) part {
	if len(c.recent) == 0 {
		return part{build(), hash}
	}
	slot := &c.recent[hash%uint64(len(c.recent))]
	if slot.hash != hash {
		*slot = part{build(), hash}
	}
	return *slot
}

func scalarToJSON(decoded any) (any, error) {
	switch value := decoded.(type) {
	case int:
		return int64(value), nil
	case uint64:
		return float64(value), nil
	case float64:
		return floatToJSON(value)
	case bool, int64, nil:
		return decoded, nil
	default:
		return fmt.Sprint(value), nil
	}
}

// scalarHash tells apart values of two types, which maphash need not do.
func scalarHash(scalar any) uint64 {
	switch value := scalar.(type) {
	case int64:
		return joined('i', uint64(value))
	case float64:
		return joined('f', math.Float64bits(value))
	default:
		return joined('s', maphash.Comparable(seed, scalar))
	}
}

func floatToJSON(number float64) (any, error) {
	if math.IsInf(number, 0) || math.IsNaN(number) {
		return nil, errNotJSON
	}
	if whole, err := strconv.ParseInt(strconv.FormatFloat(number, 'f', -1, 64), 10, 64); err == nil {
		return whole, nil
	}
	return number, nil
}

var yamlFloats = strings.NewReplacer("+Inf", ".inf", "-Inf", "-.inf", "NaN", ".nan")

func keyText(key any) string {
	switch key := key.(type) {
	case string:
		return key
	case float64:
		return yamlFloats.Replace(strconv.FormatFloat(key, 'g', -1, 32))
	default:
		return fmt.Sprint(key)
	}
}
