package manifest

import (
	"fmt"
	"regexp"
	"strings"
)

// Location is a place in a file. Line and Column count from 1, and are 0 when unknown.
type Location struct {
	// File has forward slashes, and is relative to the working directory when it lies below it.
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`

	// EndColumn is the first column after the marked text.
	EndColumn int `json:"endColumn,omitempty"`

	// Rendered says that Line counts in the output of the template File, not in File itself.
	Rendered bool `json:"rendered,omitempty"`

	// Span is the marked text's place among the bytes of File.
	Span Span `json:"-"`
	// Excerpt is the text of the line. It is empty when the line may hold a Secret's value.
	Excerpt string `json:"-"`

	// SetAt is where the value comes from that a template writes here, if that can be traced.
	SetAt *Location `json:"-"`
}

// Span is a stretch of a file's bytes as they are stored, whatever its encoding and line ends.
type Span struct {
	Start, End int
	// Exact says that the bytes spell the very field that was asked for, so that editing them changes that and nothing else.
	// It is not so for the parent of an absent field, for what an alias or a template shares, or for rendered output.
	Exact bool
}

// String gives file:line:column, or as much of that as is known.
func (l Location) String() string {
	switch {
	case l.Line == 0:
		return l.File
	case l.Column == 0:
		return fmt.Sprintf("%s:%d", l.File, l.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
	}
}

// Origin finds the source of an object's fields. It is asked only about objects with findings,
// possibly from several goroutines, so it should do its work on demand.
type Origin interface {
	// Locate returns the place of the key or list item at path, or of its nearest present parent.
	Locate(path Path) Location
}

// Stamped is the origin of an object that is made from a template in another, such as an Application of an ApplicationSet.
type Stamped struct {
	From Origin
	// At is the template's path there.
	At Path
}

// Locate returns the place of the field in the template, which may stand for many objects.
func (s Stamped) Locate(path Path) Location {
	location := s.From.Locate(s.At.Child(path...))
	location.Span.Exact = false
	return location
}

// InText moves a location in text, which is the string at path, to the file that holds it. That is
// exact to the line in a literal block scalar. For any other string it is the string's own place.
func InText(origin Origin, path Path, text string, inner Location) Location {
	outer := origin.Locate(path)
	lines := strings.Split(text, "\n")
	if !literalBlock.MatchString(outer.Excerpt) || outer.Rendered || outer.SetAt != nil || inner.Line < 1 || inner.Line > len(lines) {
		return outer
	}
	return Location{File: outer.File, Line: outer.Line + inner.Line}
}

var literalBlock = regexp.MustCompile(`: +\|[-+0-9]*\s*(#.*)?$`)
