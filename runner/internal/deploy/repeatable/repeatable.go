// Package repeatable replaces the template functions that depend on chance or the clock, so that every run sees the same objects.
package repeatable

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"
	"github.com/google/uuid"
)

// MaxLength is the longest text or list that one call may make.
const MaxLength = 10_000_000

// ErrTooLong is the failure of a call that would pass MaxLength.
var ErrTooLong = fmt.Errorf("the result would be longer than the limit of %d", MaxLength)

// now is the time in every template.
var now = time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC)

const letters, digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"

// Funcs returns the replacements for Sprig's functions. The seed keeps the names that two releases make apart.
func Funcs(seed string) template.FuncMap {
	stream := rand.NewChaCha8(sha256.Sum256([]byte(seed)))
	random := rand.New(stream)
	// Stored baselines hold names from this sequence, so it has no seed and serves no other function.
	unseeded := rand.New(rand.NewPCG(1, 1))
	funcs := template.FuncMap{
		"randAlpha": pick(unseeded, letters), "randAlphaNum": pick(unseeded, letters+digits), "randNumeric": pick(unseeded, digits),
		"randAscii": pick(random, letters+digits+" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"),
		"randInt":   func(low, high int) int { return low + random.IntN(high-low) },
		"randBytes": func(count int) (string, error) {
			text, err := pick(random, letters+digits)(count)
			return base64.StdEncoding.EncodeToString([]byte(text)), err
		},
		"uuidv4": func() (string, error) {
			id, err := uuid.NewRandomFromReader(stream)
			return id.String(), err
		},
		"shuffle": func(text string) string {
			chars := []rune(text)
			random.Shuffle(len(chars), func(i, j int) { chars[i], chars[j] = chars[j], chars[i] })
			return string(chars)
		},
	}
	for _, more := range []template.FuncMap{mapFuncs, timeFuncs(), cryptoFuncs(stream)} {
		maps.Copy(funcs, more)
	}
	return funcs
}

// LaterFuncs are like Funcs, but give other values and another time.
func LaterFuncs(seed string) template.FuncMap {
	funcs, random := Funcs(seed+" later"), rand.New(rand.NewPCG(2, 2))
	funcs["randAlpha"], funcs["randAlphaNum"], funcs["randNumeric"] = pick(random, letters), pick(random, letters+digits), pick(random, digits)
	funcs["now"] = func() time.Time { return now.AddDate(1, 1, 1).Add(time.Hour + time.Minute + time.Second) }
	return funcs
}

// Replace swaps those of the functions that funcs has, and adds none.
func Replace(funcs template.FuncMap, seed string) {
	for name, replacement := range Funcs(seed) {
		if funcs[name] != nil {
			funcs[name] = replacement
		}
	}
}

func pick(random *rand.Rand, alphabet string) func(int) (string, error) {
	return func(length int) (string, error) {
		if length > MaxLength {
			return "", ErrTooLong
		}
		var text strings.Builder
		for range length {
			text.WriteByte(alphabet[random.IntN(len(alphabet))])
		}
		return text.String(), nil
	}
}

// mapFuncs give in order what Sprig gives in Go's random one.
var mapFuncs = template.FuncMap{
	"keys": func(dicts ...map[string]any) []string {
		keys := []string{}
		for _, dict := range dicts {
			keys = append(keys, slices.Sorted(maps.Keys(dict))...)
		}
		return keys
	},
	"values": func(dict map[string]any) []any {
		values := []any{}
		for _, key := range slices.Sorted(maps.Keys(dict)) {
			values = append(values, dict[key])
		}
		return values
	},
}

var sprigs = sync.OnceValue(sprig.GenericFuncMap)

func timeFuncs() template.FuncMap {
	const day = "2006-01-02"
	inZone := func(layout string, date any, zone string) string {
		if zone == "Local" {
			zone = "UTC"
		}
		return sprigs()["dateInZone"].(func(string, any, string) string)(layout, timeOf(date), zone)
	}
	return template.FuncMap{
		"now":        func() time.Time { return now },
		"dateInZone": inZone, "date_in_zone": inZone,
		"date":           func(layout string, date any) string { return inZone(layout, date, "UTC") },
		"htmlDate":       func(date any) string { return inZone(day, date, "UTC") },
		"htmlDateInZone": func(date any, zone string) string { return inZone(day, date, zone) },
		"ago":            func(date any) string { return now.Sub(timeOf(date)).Round(time.Second).String() },
		"mustToDate":     time.Parse,
		"toDate": func(layout, text string) time.Time {
			date, _ := time.Parse(layout, text) // As in Sprig, a bad date is the zero time.
			return date
		},
		"durationRound": func(span any) string {
			if date, isDate := span.(time.Time); isDate {
				span = int64(now.Sub(date))
			}
			return sprigs()["durationRound"].(func(any) string)(span)
		},
	}
}

// timeOf reads a date as Sprig does, for which anything else is now.
func timeOf(date any) time.Time {
	switch date := date.(type) {
	case time.Time:
		return date
	case int64:
		return time.Unix(date, 0)
	case int:
		return time.Unix(int64(date), 0)
	}
	return now
}
