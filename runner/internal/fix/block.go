package fix

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	yaml "go.yaml.in/yaml/v3"
)

// lastLine returns the last line of an entry of a block map. Comments after its value count only if they are indented under its key.
func (d *document) lastLine(e *entry) int {
	last, depth := e.key.Line, e.key.Column-1
	for number := last + 1; number <= d.lineCount(); number++ {
		line := d.line(number)
		isItem := e.value.Kind == yaml.SequenceNode && strings.HasPrefix(line[indentation(line):], "-") && !strings.HasPrefix(line, "---")
		switch {
		case isBlank(line):
		case indentation(line) > depth, indentation(line) == depth && isItem:
			last = number
		case !isComment(line):
			return last
		}
	}
	return last
}

// startsItsLine is false for a key that follows a dash or a brace.
func (d *document) startsItsLine(key *yaml.Node) bool {
	return isBlank(d.content[d.start(key.Line):d.offsetOf(key)])
}

// step is by how many spaces the document indents a map.
func (d *document) step() int {
	for _, top := range d.root.children {
		if top.key != nil && len(top.children) > 0 && top.children[0].key != nil && top.children[0].key.Line > top.key.Line {
			return max(top.children[0].key.Column-top.key.Column, 1)
		}
	}
	return 2
}

// indentedBy moves one line to the right, or to the left as far as it has spaces.
func indentedBy(line string, spaces int) string {
	if isBlank(line) {
		return line
	}
	unit := " "
	if line[0] == '\t' {
		unit = "\t" // JSON may be indented so.
	}
	return strings.Repeat(unit, max(spaces, 0)) + line[min(max(-spaces, 0), indentation(line)):]
}

// shifted moves all lines of text but the first.
func shifted(content string, spaces int) string {
	lines := newText(content)
	moved := []string{lines.line(1)}
	for number := 2; number <= lines.lineCount(); number++ {
		moved = append(moved, indentedBy(lines.line(number), spaces))
	}
	return strings.Join(moved, "")
}

// shift moves lines where they stand.
func (d *document) shift(first, last, spaces int) (edits []udiff.Edit) {
	for number := first; number <= last; number++ {
		line, start := d.line(number), d.start(number)
		moved := indentedBy(line, spaces)
		if grown := len(moved) - len(line); grown != 0 {
			edits = append(edits, udiff.Edit{Start: start, End: start + max(-grown, 0), New: moved[:max(grown, 0)]})
		}
	}
	return edits
}

// cutFromBlock takes an entry out. Its text runs from the key to the end of its last line, without the line end.
func (d *document) cutFromBlock(e *entry) (cut udiff.Edit, content string, ok bool) {
	last := d.lastLine(e)
	start, end := d.offsetOf(e.key), d.start(last+1)
	content = strings.TrimSuffix(d.content[start:end], lineEndOf(d.line(last)))
	if !d.startsItsLine(e.key) {
		// The next key takes over the item's dash.
		next := e.sibling(1)
		if next == nil || !isBlank(d.content[end:d.offsetOf(next.key)]) {
			return cut, "", false
		}
		return udiff.Edit{Start: start, End: d.offsetOf(next.key)}, content, true
	}
	if start = d.start(e.key.Line); lineEndOf(d.line(last)) == "" {
		start -= len(lineEndOf(d.line(e.key.Line - 1))) // The file still ends without a line end.
	}
	return udiff.Edit{Start: start, End: end}, content, true
}

// blockSlot is the place for a further entry in a block map.
type blockSlot struct {
	// after is the line above it, and depth the indentation of its key.
	after, depth int
	// parents are the lines of the keys that have to be made on the way there.
	parents string
}

// slotIn returns the place nearest to the moved entry in a map that is written as a block, or not at all.
func (d *document) slotIn(home, moved *entry, parents []string) blockSlot {
	var slot blockSlot
	if len(home.children) == 0 {
		slot.after, slot.depth = home.key.Line, home.key.Column-1+d.step()
	} else {
		above := home.children[len(home.children)-1]
		if i := slices.IndexFunc(home.children, func(child *entry) bool { return moved.path.Within(child.path) }); i >= 0 {
			above = home.children[i]
		}
		slot.after, slot.depth = d.lastLine(above), above.key.Column-1
	}
	for _, key := range parents {
		slot.parents += strings.Repeat(" ", slot.depth) + key + ":" + d.lineEnd(slot.after)
		slot.depth += d.step()
	}
	return slot
}

// isBeside reports whether an entry of a block map already stands in a slot, and only has the wrong indentation.
func (d *document) isBeside(e *entry, slot blockSlot) bool {
	for number := slot.after + 1; number < e.key.Line; number++ {
		if !isBlank(d.line(number)) && !isComment(d.line(number)) {
			return false
		}
	}
	return d.startsItsLine(e.key) && slot.after <= d.lastLine(e) && (slot.after < e.key.Line || slot.after == d.lastLine(e))
}

// reindent puts an entry into the slot that it is beside.
func (d *document) reindent(e *entry, slot blockSlot) []udiff.Edit {
	start := d.start(e.key.Line)
	first := udiff.Edit{Start: start, End: d.offsetOf(e.key), New: slot.parents + strings.Repeat(" ", slot.depth)}
	return append(d.shift(e.key.Line+1, d.lastLine(e), slot.depth-(e.key.Column-1)), first)
}

// pasteInBlock puts the text of an entry, whose key was in some column, into a slot.
func (d *document) pasteInBlock(content string, column int, slot blockSlot) udiff.Edit {
	at := d.start(slot.after+1) - len(lineEndOf(d.line(slot.after)))
	content = slot.parents + strings.Repeat(" ", slot.depth) + shifted(content, slot.depth-(column-1))
	return udiff.Edit{Start: at, End: at, New: d.lineEnd(slot.after) + content}
}

// unwrapBlock drops a key, so that the entries of its block map take its place. A comment on its line stays.
func (d *document) unwrapBlock(e *entry) []udiff.Edit {
	first, start := e.children[0].key, d.offsetOf(e.key)
	rest := d.shift(first.Line+1, d.lastLine(e), e.key.Column-first.Column)
	between := d.content[start:d.offsetOf(first)]
	comment := strings.Index(between, "#")
	switch {
	case comment < 0:
		return append(rest, udiff.Edit{Start: start, End: d.offsetOf(first)})
	case !d.startsItsLine(e.key):
		return nil
	}
	return slices.Concat(rest, d.shift(first.Line, first.Line, e.key.Column-first.Column), []udiff.Edit{{Start: start, End: start + comment}})
}
