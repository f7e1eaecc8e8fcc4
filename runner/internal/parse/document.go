package parse

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v2"
	"sigs.k8s.io/json"

	"github.com/crosscheck/crosscheck/runner/internal/parallel"
)

// Up to readTogether documents of at most smallDocument bytes share a decoder.
const readTogether, smallDocument = 16, 16 << 10

var errLeftOver = errors.New("more text follows the end of the document")

// Document is one YAML document or JSON value of a file.
type Document struct {
	file *source
	text string

	// line and indent give the place of the text's first character.
	line, indent int

	isJSON bool

	// crowded says that the text starts on the line of its "---"; unseparated, that it has none before it.
	crowded, unseparated bool

	value      any
	err        error
	repeatsKey bool

	holdsObject, holdsSecret bool

	outlines outlineCache
}

// Value returns the document as kubectl would send it.
func (d *Document) Value() (any, error) {
	return d.value, d.err
}

// IsJSON reports whether the document is read as JSON, and not as YAML.
func (d *Document) IsJSON() bool {
	return d.isJSON
}

// Start returns the place in the file of the document's first character.
func (d *Document) Start() (line, column int) {
	return d.line, d.indent + 1
}

// readAll decodes neighbouring documents. Starting a decoder is a fifth of the work on a small document, so they try one together.
// If anything is amiss, each is read alone, which finds the fault and spares the others.
func readAll(documents []*Document) []*Document {
	if len(documents) == 1 || !decodeTogether(documents) {
		return slices.Concat(parallel.Map(documents, (*Document).read)...)
	}
	return documents
}

func decodeTogether(documents []*Document) bool {
	var stream []io.Reader
	for _, d := range documents {
		// A byte order mark or a directive means something else in a stream.
		if len(d.text) > smallDocument || startsLikeJSON(d.text) || strings.HasPrefix(d.text, "\ufeff") || strings.Contains(d.text, "\n%") {
			return false
		}
		stream = append(stream, strings.NewReader("---\n"), strings.NewReader(d.text))
	}
	values, err := unmarshalYAML(io.MultiReader(stream...), true, len(documents))
	if err != nil {
		return false
	}
	for index, d := range documents {
		d.value, d.err = toJSON(values[index], d.file.shared)
	}
	return true
}

// read decodes the document, which may prove to be several.
func (d *Document) read() []*Document {
	if d.err = cmp.Or(d.err, CheckSize(d.text)); d.err != nil {
		return []*Document{d}
	}
	documents, rest := d.splitJSON()
	for _, document := range documents {
		document.decodeJSON()
	}
	if !hasContent(rest.text) {
		return documents
	}
	rest.decodeYAML()
	if !rest.repeatsKey {
		return append(documents, rest)
	}
	parts := rest.splitUnseparated()
	for _, part := range parts {
		part.decodeYAML()
	}
	return slices.Concat(documents, parts)
}

func (d *Document) decodeJSON() {
	var raw any
	repeats, err := json.UnmarshalStrict([]byte(d.text), &raw, json.DisallowDuplicateFields)
	d.repeatsKey = len(repeats) > 0
	d.err = err
	if err == nil {
		d.value, d.err = toJSON(raw, d.file.shared)
	}
}

// decodeYAML uses the parser behind sigs.k8s.io/yaml and gives that package's values,
// without its round trip through JSON text and without dropping what follows the first document.
func (d *Document) decodeYAML() {
	values, err := unmarshalYAML(strings.NewReader(d.text), true, 1)
	// Strict mode also objects when a key overrides a merged one, so this is only a suspicion.
	if _, d.repeatsKey = errors.AsType[*yaml.TypeError](err); d.repeatsKey {
		values, err = unmarshalYAML(strings.NewReader(d.text), false, 1)
	}
	d.err = err
	if err == nil {
		d.value, d.err = toJSON(values[0], d.file.shared)
	}
}

// unmarshalYAML fails when there are more than count documents.
func unmarshalYAML(text io.Reader, strict bool, count int) ([]any, error) {
	decoder := yaml.NewDecoder(text)
	decoder.SetStrict(strict)
	values := make([]any, count+1)
	for index := range values {
		if err := decoder.Decode(&values[index]); errors.Is(err, io.EOF) {
			return values[:count], nil
		} else if err != nil {
			return nil, err
		}
	}
	return nil, errLeftOver
}
