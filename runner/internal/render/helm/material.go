package helm

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/find"
)

// IsMaterial reports whether a file in a chart's folder, outside templates/ and crds/, serves the chart.
// Values, test fixtures and what templates read through .Files are no manifests, whatever they look like.
func IsMaterial(chart, file string, data []byte) bool {
	relative, err := filepath.Rel(chart, file)
	if err != nil {
		return false
	}
	top, _, _ := strings.Cut(filepath.ToSlash(relative), "/")
	if top == "ci" || strings.Contains(top, "test") || strings.Contains(relative, "values") || bytes.Contains(data, []byte("{{")) {
		return true
	}
	mentioned := false
	_ = filepath.WalkDir(filepath.Join(chart, "templates"), func(template string, _ fs.DirEntry, _ error) error {
		// Rendering reports a template that cannot be read.
		text, _ := find.Read(template)
		if mentioned = bytes.Contains(text, []byte("Files")) && bytes.Contains(text, []byte(`"`+top)); mentioned {
			return fs.SkipAll
		}
		return nil
	})
	return mentioned
}
