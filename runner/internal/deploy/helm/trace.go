package helm

import (
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// tracedLine pairs a line of output with the template's line that wrote it. The number is 0 when there is none.
type tracedLine struct {
	number           int
	template, output string
}

func traceLines(template, output, marked string) []tracedLine {
	templateLines, outputLines, markedLines := strings.Split(template, "\n"), strings.Split(output, "\n"), strings.Split(marked, "\n")
	if len(markedLines) != len(outputLines) {
		return nil
	}
	traced := make([]tracedLine, len(outputLines))
	for i, line := range markedLines {
		match := worker.MarkPattern.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		// A mark can also come from another template that this one includes, so the text must agree.
		number, _ := strconv.Atoi(match[1])
		_, after, _ := strings.Cut(line, match[0])
		if number <= len(templateLines) && after != "" && strings.Contains(templateLines[number-1], after[:1]) {
			traced[i] = tracedLine{number: number, template: strings.TrimRight(templateLines[number-1], "\r"), output: outputLines[i]}
		}
	}
	return traced
}

// trace leads from the output of one template back to its text.
type trace struct {
	lines func() []tracedLine
	bytes func() *parse.Bytes
}

func (t *trace) toTemplate(location manifest.Location) manifest.Location {
	lines := t.lines()
	if location.Line < 1 || location.Line > len(lines) || lines[location.Line-1].number == 0 {
		location.Rendered, location.Span = location.Line > 0, manifest.Span{}
		return location
	}
	line := lines[location.Line-1]
	location.Line = line.number
	if line.template == strings.TrimRight(line.output, "\r") {
		// The line may still be written many times, or for other values, so it is no exact place of this field.
		location.Span = t.bytes().Span(location, false)
		return location
	}
	// Columns hold as far as the two lines agree. The rest of the template's line made the rest of the output.
	if before := location.Column - 1; before < 0 || before > min(len(line.template), len(line.output)) || line.template[:before] != line.output[:before] {
		location.Column = indentation(line.template) + 1
	}
	location.EndColumn = len([]rune(line.template)) + 1
	location.Span = t.bytes().Span(location, false)
	// The parser withholds or cuts short a line that may hold a Secret's value.
	switch {
	case location.Excerpt == strings.TrimRight(line.output, "\r"):
		location.Excerpt = line.template
	case !strings.HasPrefix(line.template, location.Excerpt):
		location.Excerpt = ""
	}
	return location
}

func indentation(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// origin locates the fields of a rendered object in its template.
type origin struct {
	rendered manifest.Origin
	value    map[string]any
	trace    *trace
	setters  func() *setters
}

func (o origin) Locate(path manifest.Path) manifest.Location {
	rendered := o.rendered.Locate(path)
	location := o.trace.toTemplate(rendered)
	for len(path) > 0 && path.Lookup(o.value) == nil {
		path = path[:len(path)-1]
	}
	var line tracedLine
	if lines := o.trace.lines(); rendered.Line >= 1 && rendered.Line <= len(lines) {
		line = lines[rendered.Line-1]
	}
	if len(path) > 0 && (line.number == 0 || strings.Contains(line.template, "{{")) {
		location.SetAt = o.setters().find(o.value, manifest.Text(o.value, "metadata", "name"), path, line.template)
	}
	return location
}
