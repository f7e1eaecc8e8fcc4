package worker

import (
	"iter"
	"strings"
	"unicode"
)

// piece is a stretch of a template: plain text, or one action with its braces.
type piece struct {
	text     string
	line     int
	isAction bool
}

// pieces cuts up a template. The standard parser keeps no end positions, which editing the text needs.
func pieces(template string) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for line := 1; template != ""; {
			end := strings.Index(template, "{{")
			next := piece{line: line, isAction: end == 0}
			switch {
			case end < 0:
				end = len(template)
			case end == 0:
				end = actionLength(template)
			}
			next.text, template = template[:end], template[end:]
			if !yield(next) {
				return
			}
			line += strings.Count(next.text, "\n")
		}
	}
}

// actionLength finds the closing braces that are in no string or comment.
func actionLength(text string) int {
	closer := ""
	for i := len("{{"); i < len(text); i++ {
		switch rest := text[i:]; {
		case (closer == `"` || closer == "'") && rest[0] == '\\':
			i++
		case closer != "":
			if strings.HasPrefix(rest, closer) {
				closer = ""
			}
		case strings.HasPrefix(rest, "}}"):
			return i + len("}}")
		case strings.HasPrefix(rest, "/*"):
			closer = "*/"
			i++
		case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`':
			closer = rest[:1]
		}
	}
	return len(text)
}

// keyword returns the first word of an action.
func (p piece) keyword() string {
	if !p.isAction {
		return ""
	}
	rest := strings.TrimLeft(p.text, "{- \t\r\n")
	if end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		return rest[:end]
	}
	return rest
}
