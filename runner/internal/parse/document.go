package parse

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v2"
	"sigs.k8s.io/json"
)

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
	raw, err := unmarshalYAML(d.text, true)
	// Strict mode also objects when a key overrides a merged one, so this is only a suspicion.
	if _, d.repeatsKey = errors.AsType[*yaml.TypeError](err); d.repeatsKey {
		raw, err = unmarshalYAML(d.text, false)
	}
	d.err = err
	if err == nil {
		d.value, d.err = toJSON(raw, d.file.shared)
	}
}

func unmarshalYAML(text string, strict bool) (any, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.SetStrict(strict)
	var value, leftOver any
	if err := decoder.Decode(&value); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	switch err := decoder.Decode(&leftOver); {
	case errors.Is(err, io.EOF):
		return value, nil
	case err == nil:
		return nil, errLeftOver
	default:
		return nil, err
	}
}
