package fix

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	yaml "go.yaml.in/yaml/v3"
)

// isFlow reports whether a map is written in braces.
func (d *document) isFlow(e *entry) bool {
	return e.value.Kind == yaml.MappingNode && (d.parsed.IsJSON() || e.value.Style&yaml.FlowStyle != 0)
}

// flowEnd returns the offset after the value of an entry in braces. It fails at a comment, which would be lost or swallow what follows.
func (d *document) flowEnd(e *entry) (end int, ok bool) {
	depth, quote := 0, byte(0)
	end = d.offsetOf(e.key)
	for at := end; at < len(d.content); at++ {
		switch char, before := d.content[at], d.content[max(at-1, 0):at]; {
		case quote == '"' && char == '\\':
			at++
		case quote != 0 && char == quote:
			quote = 0
		case quote != 0:
		case (char == '"' || char == '\'') && (isBlank(before) || strings.ContainsAny(before, "{[,:'")):
			quote = char
		case char == '#' && isBlank(before):
			return 0, false
		case char == '{' || char == '[':
			depth++
		case depth == 0 && (char == ',' || char == '}'):
			return end, true
		case char == '}' || char == ']':
			depth--
		case isBlank(string(char)):
			continue
		}
		end = at + 1
	}
	return 0, false
}

// cutFromFlow takes an entry out, with one comma.
func (d *document) cutFromFlow(e *entry) (cut udiff.Edit, content string, ok bool) {
	start := d.offsetOf(e.key)
	end, ok := d.flowEnd(e)
	if !ok {
		return cut, "", false
	}
	cut = udiff.Edit{Start: d.offsetOf(e.parent.value) + len("{"), End: len(d.content) - len(strings.TrimLeft(d.content[end:], ", \t\r\n"))}
	if next := e.sibling(1); next != nil {
		cut.Start, cut.End = start, d.offsetOf(next.key)
	} else if previous := e.sibling(-1); previous != nil {
		cut.Start, ok = d.flowEnd(previous)
		cut.End = end
	}
	return cut, d.content[start:end], ok && !strings.Contains(d.content[cut.Start:start]+d.content[end:cut.End], "#")
}

// inBraces puts the text of an entry below keys that have to be made.
func (d *document) inBraces(content string, parents []string) string {
	for _, key := range slices.Backward(parents) {
		if d.parsed.IsJSON() {
			key = `"` + key + `"`
		}
		content = key + ": {" + content + "}"
	}
	return content
}

// pasteInFlow adds the text of an entry, whose key was in some column, to a map in braces.
func (d *document) pasteInFlow(content string, column int, home *entry) (paste udiff.Edit, ok bool) {
	if len(home.children) == 0 {
		at := d.offsetOf(home.value) + len("{")
		return udiff.Edit{Start: at, End: at, New: content}, true
	}
	last, separator := home.children[len(home.children)-1], " "
	if d.startsItsLine(last.key) {
		separator, content = d.lineEnd(last.key.Line)+d.content[d.start(last.key.Line):d.offsetOf(last.key)], shifted(content, last.key.Column-column)
	}
	at, ok := d.flowEnd(last)
	return udiff.Edit{Start: at, End: at, New: "," + separator + content}, ok
}

// unwrapFlow drops a key and the braces of its map, so that the entries of that take its place.
func (d *document) unwrapFlow(e *entry) []udiff.Edit {
	start, first := d.offsetOf(e.key), d.offsetOf(e.children[0].key)
	if !d.isFlow(e.parent) {
		// The braces stay, and are then those of the parent.
		return []udiff.Edit{{Start: start, End: d.offsetOf(e.value)}}
	}
	innerEnd, innerOK := d.flowEnd(e.children[len(e.children)-1])
	end, ok := d.flowEnd(e)
	if !ok || !innerOK {
		return nil
	}
	edits := []udiff.Edit{{Start: start, End: first}, {Start: innerEnd, End: end}}
	if d.startsItsLine(e.key) && d.startsItsLine(e.children[0].key) {
		edits = append(edits, d.shift(e.children[0].key.Line+1, d.position(innerEnd).Line, e.key.Column-e.children[0].key.Column)...)
	}
	return edits
}
