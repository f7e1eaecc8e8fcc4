// Package suggest finds the name that a misspelt one was probably meant to be.
package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate closest to written, if any is close enough to be a slip of the pen.
func Nearest(written string, candidates []string) (nearest string, found bool) {
	best := max(2, len(written)/3) + 1
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		distance := levenshtein.ComputeDistance(strings.ToLower(written), strings.ToLower(candidate))
		if distance < best && distance < len(candidate) {
			nearest, best, found = candidate, distance, true
		}
	}
	return nearest, found
}

// DidYouMean returns a clause to append to a message, or "" when nothing is near.
func DidYouMean(written string, candidates []string) string {
	if nearest, found := Nearest(written, candidates); found {
		return fmt.Sprintf("; did you mean `%s`?", nearest)
	}
	return ""
}
