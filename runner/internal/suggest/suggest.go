// Package suggest finds the name that a misspelt one was probably meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest is for the names of files, rules and variables, and forgives a mistake in every third letter, or two in a short name.
func Nearest(written string, candidates []string) (nearest string, found bool) {
	nearest = Within(written, slices.Sorted(slices.Values(candidates)), max(2, len(written)/3))
	return nearest, nearest != ""
}

// DidYouMean returns a clause to append to a message, or "" when nothing is near.
func DidYouMean(written string, candidates []string) string {
	if nearest, found := Nearest(written, candidates); found {
		return fmt.Sprintf("; did you mean `%s`?", nearest)
	}
	return ""
}

// Within returns the candidate nearest to word, in any case, if it takes at most this many slips to get there.
// A slip is a wrong, missing or extra letter. Of equally near candidates it returns the first, and "" if there is none.
func Within(word string, candidates []string, slips int) string {
	return Search(word, candidates, slips, strings.ToLower)
}

// Search is Within for words that are compared in the form that fold gives them.
func Search(word string, candidates []string, slips int, fold func(string) string) (best string) {
	word = fold(word)
	for _, candidate := range candidates {
		// A short name that has to be rewritten whole is no evidence of a slip.
		if found := distance(word, fold(candidate), slips); found <= slips && found < len(candidate) {
			best, slips = candidate, found-1
		}
	}
	return best
}

// distance is exact up to limit. If all that differs is two swapped neighbours, that is one slip.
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
