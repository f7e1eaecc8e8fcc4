package deploy

import (
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// RenderedOrigin locates fields in the output of a template that leaves no marks.
type RenderedOrigin struct {
	manifest.Origin
	Template, Output string
}

// Locate returns the field's place in the template, as far as that can be told.
func (o RenderedOrigin) Locate(path manifest.Path) manifest.Location {
	return o.Place(o.Origin.Locate(path))
}

// Place keeps the line of a location in the output if the template has kept its lines.
func (o RenderedOrigin) Place(location manifest.Location) manifest.Location {
	location.Span = (manifest.Span{})
	if o.Template == o.Output {
		return location
	}
	shifted := strings.Count(o.Template, "\n") != strings.Count(o.Output, "\n")
	return manifest.Location{File: location.File, Line: location.Line, Rendered: shifted && location.Line > 0}
}
