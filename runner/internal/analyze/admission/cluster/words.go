package cluster

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Words are those of a policy's code. A policy is taken to read only the fields that it names.
type Words map[string]bool

// WordsOf splits code into words.
func WordsOf(code ...string) Words {
	words := Words{}
	for _, text := range code {
		for word := range strings.FieldsFuncSeq(text, func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) }) {
			words[word] = true
		}
	}
	return words
}

// freeMaps are the maps that a policy may go through without naming a key.
var freeMaps = []any{"annotations", "data", "labels", "limits", "matchLabels", "nodeSelector", "requests", "stringData"}

func (w Words) name(path manifest.Path) bool {
	for i, step := range slices.Backward(path) {
		if key, isKey := step.(string); isKey {
			return w[key] || i > 0 && slices.Contains(freeMaps, path[i-1]) && w[path[i-1].(string)]
		}
	}
	return true
}

// Vague says which of the fields of an object that the words name is not known, if there is one.
func (w Words) Vague(object *manifest.Object) []string {
	paths := slices.Concat(object.Unknown, object.Lost)
	if !object.Delivery.Claimed {
		paths = append(paths, manifest.PathsOf(object.Value, deploy.HasPlaceholder)...)
	}
	if i := slices.IndexFunc(paths, w.name); i >= 0 {
		return []string{fmt.Sprintf("the value of %s in %s is not known", paths[i], object.Ref)}
	}
	return nil
}

// Doubts returns the reasons why a policy with these words may see another object than the request has.
func (w Words) Doubts(request *Request) []string {
	reasons := w.Vague(request.Source)
	for _, field := range slices.Sorted(maps.Keys(request.guesses)) {
		if w[field] {
			reasons = append(reasons, request.guesses[field])
		}
	}
	return reasons
}

// guess notes that fields may differ in a real cluster.
func (r *Request) guess(why string, fields ...string) {
	if r.guesses == nil {
		r.guesses = map[string]string{}
	}
	for _, field := range fields {
		r.guesses[field] = why
	}
}
