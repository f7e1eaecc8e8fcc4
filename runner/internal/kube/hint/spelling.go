// Package hint works out what the author of a mistake meant.
package hint

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// The slips that Closest can be told to forgive.
const (
	// Respelt allows only a difference of case, hyphens and underscores.
	Respelt = 0
	// Slip allows one wrong, missing, extra or swapped letter.
	Slip = 1
	// Loose allows as much as the word's length can bear.
	Loose = 3
)

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// Closest returns the candidate nearest to word within a tolerance, the first of equals, or "".
func Closest(word string, candidates []string, tolerance int) string {
	word = fold(word)
	best, limit := "", min(tolerance, (len(word)+1)/4)
	for _, candidate := range candidates {
		if found := distance(word, fold(candidate), limit); found <= limit {
			best, limit = candidate, found-1
		}
	}
	return best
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

// distance is exact up to limit, and counts two swapped neighbours as one slip.
func distance(a, b string, limit int) int {
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > limit {
		return gap
	}
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
				return 1
			}
			break
		}
	}
	return levenshtein.ComputeDistance(a, b)
}
