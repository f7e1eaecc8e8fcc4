package parse

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Marked returns the file's text with one more field at the top of each object, whose value is
// mark of the object's index. Nothing else changes, so another YAML library reads the rest as it would have.
func (r Result) Marked(key string, mark func(index int) string) []byte {
	var marked []byte
	done, lines := 0, NewBytes([]byte(r.Text)).lines
	for index, object := range r.Objects {
		from := object.Origin.(origin)
		outline := from.document.outline()
		if outline.root == nil {
			continue
		}
		_, node, found := outline.descend(from.root)
		if !found || node.Kind != yaml.MappingNode || len(node.Content) == 0 {
			continue
		}
		first := from.document.place(node.Content[0].Line, node.Content[0].Column)
		if first.Line > len(lines) {
			continue
		}
		offset := lines[first.Line-1]
		for range first.Column - 1 {
			_, size := utf8.DecodeRuneInString(r.Text[offset:])
			offset += size
		}
		separator := "\n" + strings.Repeat(" ", first.Column-1)
		if from.document.isJSON || node.Style&yaml.FlowStyle != 0 {
			separator = ", "
		}
		if offset >= done {
			marked, done = fmt.Appendf(marked, "%s%q: %q%s", r.Text[done:offset], key, mark(index), separator), offset
		}
	}
	return append(marked, r.Text[done:]...)
}

// place turns a line and column of the document into those of its file.
func (d *Document) place(line, column int) manifest.Location {
	if line == 1 {
		column += d.indent
	}
	return manifest.Location{File: d.file.name, Line: d.line + line - 1, Column: column}
}
