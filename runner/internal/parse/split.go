package parse

import (
	"encoding/json"
	"strings"
)

// split cuts the file at every "---" and "..." line. Unlike a YAML parser it needs no
// document to be well formed, so a broken one does not take its neighbours with it.
func (s *source) split() []*Document {
	var documents []*Document
	start, startLine, crowded := 0, 1, false
	offset, number := 0, 0
	finish := func(end int) {
		if text := s.text[start:end]; hasContent(text) {
			documents = append(documents, &Document{file: s, line: startLine, text: text, crowded: crowded})
		}
	}
	for line := range strings.Lines(s.text) {
		number++
		if rest, isMarker := cutMarker(line); isMarker {
			finish(offset)
			crowded = hasContent(rest)
			if crowded {
				start, startLine = offset, number
			} else {
				start, startLine = offset+len(line), number+1
			}
		}
		offset += len(line)
	}
	finish(offset)
	return documents
}

// cutMarker reports whether line starts or ends a document, and returns what follows the marker.
func cutMarker(line string) (rest string, found bool) {
	if !strings.HasPrefix(line, "---") && !strings.HasPrefix(line, "...") {
		return "", false
	}
	rest = line[len("---"):]
	return rest, rest == "" || strings.ContainsAny(rest[:1], " \t\n#")
}

// hasContent reports whether text holds more than blank lines, comments and directives.
func hasContent(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !strings.HasPrefix(line, "%YAML") && !strings.HasPrefix(line, "%TAG") {
			return true
		}
	}
	return false
}

// cut splits the document at a byte offset.
func (d *Document) cut(offset int) (head, tail *Document) {
	before := d.text[:offset]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	indent := len([]rune(before[lineStart:]))
	if lineStart == 0 {
		indent += d.indent
	}
	head = &Document{file: d.file, line: d.line, indent: d.indent, text: before, crowded: d.crowded, unseparated: d.unseparated}
	tail = &Document{file: d.file, line: d.line + strings.Count(before, "\n"), indent: indent, text: d.text[offset:]}
	return head, tail
}

// splitJSON cuts off the JSON values that the document starts with. What is left, if anything, is read as YAML.
func (d *Document) splitJSON() (values []*Document, rest *Document) {
	for rest = d; startsLikeJSON(rest.text); {
		decoder := json.NewDecoder(strings.NewReader(rest.text))
		if decoder.Decode(&json.RawMessage{}) != nil {
			break
		}
		var value *Document
		value, rest = rest.cut(int(decoder.InputOffset()))
		value.isJSON = true
		values = append(values, value)
	}
	return values, rest
}

func startsLikeJSON(text string) bool {
	text = strings.TrimLeft(text, " \t\n")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// splitUnseparated cuts the document wherever a second object starts with no "---" before it.
func (d *Document) splitUnseparated() []*Document {
	var parts []*Document
	rest, offset := d, 0
	seen := map[string]bool{}
	for line := range strings.Lines(d.text) {
		key, _, _ := strings.Cut(line, ":")
		if key == "apiVersion" || key == "kind" || key == "metadata" {
			if seen[key] && key != "metadata" && len(seen) == 3 {
				var head *Document
				head, rest = rest.cut(offset)
				parts = append(parts, head)
				rest.unseparated, offset = true, 0
				clear(seen)
			}
			seen[key] = true
		}
		offset += len(line)
	}
	return append(parts, rest)
}
