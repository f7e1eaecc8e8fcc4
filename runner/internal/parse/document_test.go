package parse

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/runner/internal/fuzzseed"
)

// FuzzDocumentsReadTogether holds that a document's value and fault do not depend on its neighbours.
func FuzzDocumentsReadTogether(f *testing.F) {
	texts := []string{
		"a: &a [1, {b: yes}]\nc: *a\n", "d: *a\n", "a: |+\n  b\n\n", "a: |\n  b", "|\nb\n", "a: 'b\n", "a: [\n", "  a: 1\nb: 2\n", "{a: 1}\nb\n", "a: 1\na: 2\n",
		"\ufeffa: 1\n", "a: 1\n%YAML 1.1\n", "%TAG ! a\nb: !c d\n", "a: 1\u0085---\u0085b: 2\n", "--- a: 1\n", "--- !!str a\n", "# a\n", "\u00a0\n", `{"a\/b": 1}` + "\n",
	}
	var files []string
	for _, first := range texts {
		for _, second := range texts {
			files = append(files, "---\n"+strings.Join([]string{first, second}, "---\n"))
		}
	}
	fuzzseed.Add(f, 3000, files...)
	f.Fuzz(func(t *testing.T, data []byte) {
		spelt := func(documents []*Document) (text string) {
			for _, d := range documents {
				// Of several faults in one map, any may be met first.
				text += fmt.Sprintf("%d %#v %t %t\n", d.line, d.value, d.err != nil, d.repeatsKey)
			}
			return text
		}
		var alone []*Document
		for _, piece := range decode("a.yaml", data).pieces() {
			alone = append(alone, piece.read()...)
		}
		if got, want := spelt(Documents("a.yaml", data)), spelt(alone); got != want {
			t.Errorf("%q:\n%s, and alone:\n%s", data, got, want)
		}
	})
}
