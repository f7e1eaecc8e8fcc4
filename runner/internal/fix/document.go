package fix

import (
	"reflect"
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff"
	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// file is one that findings would edit.
type file struct {
	text
	stored    storage
	documents []*document
}

// newFile returns nil for one that cannot be edited without changing other bytes.
func newFile(data []byte) *file {
	content, stored, ok := decode(data)
	if !ok {
		return nil
	}
	f := &file{text: newText(content), stored: stored}
	for _, parsed := range parse.Documents("", []byte(content)) {
		f.documents = append(f.documents, &document{parsed: parsed, base: f.offset(parsed.Start())})
	}
	for i, document := range f.documents {
		end := len(content)
		if i+1 < len(f.documents) {
			end = f.documents[i+1].base
		}
		document.text = newText(content[document.base:end])
	}
	return f
}

// entryAt returns the key or list item that starts at an offset, be that in a document or in a patch that one holds as text.
func (f *file) entryAt(offset int) (*document, *entry) {
	next := sort.Search(len(f.documents), func(i int) bool { return f.documents[i].base > offset })
	if next == 0 || f.documents[next-1].isSealed() {
		return nil, nil
	}
	outer := f.documents[next-1]
	if found := outer.entryAt(offset); found != nil {
		return outer, found
	}
	for _, inner := range outer.embedded() {
		if found := inner.entryAt(offset); found != nil {
			return inner, found
		}
	}
	return nil, nil
}

// document is one YAML document or JSON value. Its offsets and lines count from its own start.
type document struct {
	text
	// base is its offset in the file.
	base   int
	parsed *parse.Document

	// These are worked out when first needed.
	root    *entry
	entries map[Position]*entry
	inner   []*document
}

// entry is a key with its value, an item of a list, or the root.
type entry struct {
	path manifest.Path
	// key is nil for all but an entry of a map.
	key, value *yaml.Node
	parent     *entry
	children   []*entry
}

func (d *document) value() any {
	value, _ := d.parsed.Value()
	return value
}

// isSealed reports whether SOPS has encrypted the document. Its checksum covers the plain values too.
func (d *document) isSealed() bool {
	return manifest.Map(d.value(), "sops") != nil
}

// outline returns the root, or nil for a document that is not well formed.
func (d *document) outline() *entry {
	if d.entries != nil {
		return d.root
	}
	d.entries = map[Position]*entry{}
	if root := d.parsed.Root(); root != nil && d.value() != nil {
		d.root = &entry{value: root}
		d.index(d.root)
	}
	return d.root
}

func (d *document) index(parent *entry) {
	nodes := parent.value.Content
	for at := 0; at < len(nodes); at++ {
		child, first := &entry{path: parent.path.Child(at), parent: parent}, nodes[at]
		if parent.value.Kind == yaml.MappingNode {
			child.key, child.path[len(parent.path)] = first, first.Value
			at++
		}
		child.value, parent.children = nodes[at], append(parent.children, child)
		// An item that is a map starts where its first key does, and that key takes the place.
		d.entries[Position{first.Line, first.Column}] = child
		d.index(child)
	}
}

func (d *document) entryAt(offset int) *entry {
	if offset -= d.base; offset < 0 || offset >= len(d.content) || d.outline() == nil {
		return nil
	}
	return d.entries[d.position(offset)]
}

// embedded returns the literal blocks, each read as a document.
func (d *document) embedded() []*document {
	if d.inner != nil {
		return d.inner
	}
	d.inner = []*document{}
	for _, holder := range d.entries {
		if holder.key == nil || holder.value.Style&yaml.LiteralStyle == 0 {
			continue
		}
		start, end := d.start(holder.value.Line+1), d.start(d.lastLine(holder)+1)
		if parsed := parse.Documents("", []byte(d.content[start:max(start, end)])); len(parsed) == 1 {
			d.inner = append(d.inner, &document{text: newText(d.content[start:end]), base: d.base + start, parsed: parsed[0]})
		}
	}
	return d.inner
}

func (d *document) offsetOf(node *yaml.Node) int {
	return d.offset(node.Line, node.Column)
}

func (e *entry) child(step any) *entry {
	if i := slices.IndexFunc(e.children, func(child *entry) bool { return child.path[len(e.path)] == step }); i >= 0 {
		return e.children[i]
	}
	return nil
}

// sibling returns the entry that comes so many places after this one, or nil.
func (e *entry) sibling(places int) *entry {
	if at := slices.Index(e.parent.children, e) + places; at >= 0 && at < len(e.parent.children) {
		return e.parent.children[at]
	}
	return nil
}

// change is an edit as a document's text takes it.
type change struct {
	replacements []udiff.Edit
	// apply does the same to the document's value.
	apply func(value any) any
}

// takes reports whether the text, with all the changes, reads as just the value that they are meant to give.
func (d *document) takes(changes []change) bool {
	var replacements []udiff.Edit
	want := d.value()
	for _, each := range changes {
		replacements, want = append(replacements, each.replacements...), each.apply(want)
	}
	content, err := udiff.Apply(d.content, replacements)
	edited := parse.Documents("", []byte(content))
	if err != nil || len(edited) != 1 || edited[0].IsJSON() != d.parsed.IsJSON() || len(edited[0].Faults()) > len(d.parsed.Faults()) {
		return false
	}
	got, _ := edited[0].Value()
	return reflect.DeepEqual(withoutEmptyMaps(got), withoutEmptyMaps(want))
}

// withoutEmptyMaps makes the same of null and {}, either of which is left when a map's only entry moves out.
func withoutEmptyMaps(value any) any {
	switch value := value.(type) {
	case map[string]any:
		kept := map[string]any{}
		for key, field := range value {
			kept[key] = withoutEmptyMaps(field)
		}
		if len(kept) == 0 {
			return nil
		}
		return kept
	case []any:
		kept := make([]any, len(value))
		for i, item := range value {
			kept[i] = withoutEmptyMaps(item)
		}
		return kept
	}
	return value
}
