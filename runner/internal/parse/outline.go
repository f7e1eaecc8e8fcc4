package parse

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"weak"

	yaml "go.yaml.in/yaml/v3"
)

// outline is a document's tree with positions, which count from the start of its text.
type outline struct {
	// root is nil when the text is not well formed.
	root  *yaml.Node
	lines []string

	// wide holds, for each large map without merge keys, the position of every key in its content.
	wide map[*yaml.Node]map[string]int
}

// wideEntries is the size past which searching a map for each of many findings would take quadratic time.
const wideEntries = 64

func (o *outline) indexWideMaps() {
	o.wide = map[*yaml.Node]map[string]int{}
	for mapping := range mappings(o.root) {
		if len(mapping.Content) < 2*wideEntries || slices.ContainsFunc(mapping.Content, isMerge) {
			continue
		}
		positions := make(map[string]int, len(mapping.Content)/2)
		for index := 0; index < len(mapping.Content); index += 2 {
			positions[keyName(mapping.Content[index])] = index
		}
		o.wide[mapping] = positions
	}
}

// keptOutlineSize is the length of text past which parsing it a second time costs more than keeping its outline.
const keptOutlineSize = 64 << 10

// outlineCache holds the outline of a small document only until the next garbage
// collection, since outlines of every object would dwarf the objects themselves.
type outlineCache struct {
	mutex  sync.Mutex
	recent weak.Pointer[outline]
	kept   *outline
}

// unicodeBreaks hides the characters at which YAML counts a new line and editors do not.
var unicodeBreaks = strings.NewReplacer("\u0085", "_", "\u2028", "_", "\u2029", "_")

// Root returns the document's tree, whose lines and columns count from Start, or nil. The caller must not change it.
func (d *Document) Root() *yaml.Node {
	return d.outline().root
}

func (d *Document) outline() *outline {
	cache := &d.outlines
	cache.mutex.Lock()
	defer cache.mutex.Unlock()
	if recent := cache.recent.Value(); recent != nil {
		return recent
	}
	if CheckSize(d.text) != nil {
		return &outline{}
	}
	built := &outline{lines: strings.Split(d.text, "\n")}
	var document yaml.Node
	if d.isJSON {
		reader := jsonReader{decoder: json.NewDecoder(strings.NewReader(d.text)), text: d.text, line: 1, column: 1}
		reader.decoder.UseNumber()
		built.root = reader.node()
	} else if yaml.Unmarshal([]byte(unicodeBreaks.Replace(d.text)), &document) == nil && len(document.Content) > 0 {
		built.root = document.Content[0]
	}
	built.indexWideMaps()
	cache.recent = weak.Make(built)
	if len(d.text) > keptOutlineSize {
		cache.kept = built
	}
	return built
}

// jsonReader outlines well-formed JSON. The YAML parser refuses some of that, such as the escape \/.
type jsonReader struct {
	decoder              *json.Decoder
	text                 string
	offset, line, column int
}

func (r *jsonReader) node() *yaml.Node {
	r.advanceToToken()
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line, Column: r.column}
	token, _ := r.decoder.Token()
	switch token := token.(type) {
	case json.Delim:
		node.Kind = yaml.SequenceNode
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for r.decoder.More() {
			node.Content = append(node.Content, r.node())
		}
		_, _ = r.decoder.Token()
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	default:
		node.Value = r.text[r.offset:r.decoder.InputOffset()]
	}
	return node
}

func (r *jsonReader) advanceToToken() {
	for end := int(r.decoder.InputOffset()); r.offset < len(r.text); {
		char, size := utf8.DecodeRuneInString(r.text[r.offset:])
		if r.offset >= end && !strings.ContainsRune(" \t\n,:", char) {
			return
		}
		r.offset += size
		r.column++
		if char == '\n' {
			r.line, r.column = r.line+1, 1
		}
	}
}
