// Package hint works out what the author of a mistake meant.
package hint

import (
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/suggest"
)

// The slips that Closest can be told to forgive.
const (
	// Respelt allows only a difference of case, hyphens and underscores.
	Respelt = 0
	// Slip allows one wrong, missing, extra or swapped letter.
	Slip = 1
	// Loose allows up to three slips, if the word is long enough.
	Loose = 3
)

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Closest returns the field, kind or value nearest to word, the first of equals, or "". It is stricter than
// suggest.Nearest, with about one slip in four letters, since the names in a schema are often alike.
func Closest(word string, candidates []string, tolerance int) string {
	return suggest.Search(word, candidates, min(tolerance, (len(fold(word))+1)/4), fold)
}

// Only returns the candidate within a tolerance of word, or "" if there are none or several.
func Only(word string, candidates []string, tolerance int) string {
	closest := Closest(word, candidates, tolerance)
	if Closest(word, slices.DeleteFunc(slices.Clone(candidates), func(other string) bool { return other == closest }), tolerance) != "" {
		return ""
	}
	return closest
}

// Containing returns the candidates that start or end with word, or that word starts or ends with.
func Containing(word string, candidates []string) []string {
	const shortest = 4
	return slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		short, long := fold(word), fold(candidate)
		if len(short) > len(long) {
			short, long = long, short
		}
		return len(short) < shortest || (!strings.HasPrefix(long, short) && !strings.HasSuffix(long, short))
	})
}

func fold(word string) string {
	return strings.ToLower(separators.Replace(word))
}
