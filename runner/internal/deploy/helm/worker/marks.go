package worker

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A mark carries a template's line number into the output. Its delimiters are private-use characters.
const markFormat = "\uE000%d\uE001"

// MarkPattern matches a mark, and its line number.
var MarkPattern = regexp.MustCompile("\uE000(\\d+)\uE001")

// withMarks marks the plain text of each line. A mark stands right before a visible character, so trimming works as before.
// Definitions are left alone, since their output is often used as a value.
func withMarks(template string) string {
	var marked strings.Builder
	var open []string
	for piece := range pieces(template) {
		switch keyword := piece.keyword(); keyword {
		case "define", "block", "if", "range", "with":
			open = append(open, keyword)
		case "end":
			open = open[:max(0, len(open)-1)]
		}
		if piece.isAction || slices.Contains(open, "define") {
			marked.WriteString(piece.text)
			continue
		}
		number := piece.line
		for line := range strings.Lines(piece.text) {
			// Dashes stay in front, where they may separate documents.
			rest := strings.TrimLeft(line, " \t\r\n")
			if afterDashes, found := strings.CutPrefix(rest, "---"); found {
				rest = strings.TrimLeft(afterDashes, " \t\r\n")
			}
			marked.WriteString(line[:len(line)-len(rest)])
			if rest != "" {
				fmt.Fprintf(&marked, markFormat+"%s", number, rest)
			}
			number++
		}
	}
	return marked.String()
}
