package parse

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	yaml11 "go.yaml.in/yaml/v2"
	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// maxExcerpt is the longest line worth showing, in bytes.
const maxExcerpt = 400

var (
	secretWords = regexp.MustCompile(`Secret|secretGenerator|(?i:stringData|kind["']?:\s*["']?secret)`)
	dataKey     = regexp.MustCompile(`(?m)^["']?data["']?:|/data\b`)
	leadingKey  = regexp.MustCompile(`^[ -]*["']?[\w./-]+["']?:`)
)

// Locate returns the place of the key or list item at path, or of its nearest present parent.
func (d *Document) Locate(path manifest.Path) manifest.Location {
	outline := d.outline()
	if outline.root == nil {
		return d.locateLine(1)
	}
	key, value, found := outline.descend(path)
	location := d.locateNodes(key, value)
	location.Span.Exact = location.Span.Exact && found && !outline.isShared(path)
	return location
}

// Has reports whether the document spells out the field at path.
func (d *Document) Has(path manifest.Path) bool {
	outline := d.outline()
	if outline.root == nil {
		return false
	}
	_, _, found := outline.descend(path)
	return found
}

// descend follows path as far as it leads. The key is nil for a list item and for the root.
func (o *outline) descend(path manifest.Path) (key, value *yaml.Node, found bool) {
	value = o.root
	for _, step := range path {
		parent := resolveAlias(value)
		var nextKey, next *yaml.Node
		switch step := step.(type) {
		case string:
			nextKey, next = o.entry(parent, step, maxDepth)
		case int:
			if parent.Kind == yaml.SequenceNode && step >= 0 && step < len(parent.Content) {
				next = parent.Content[step]
			}
		}
		if next == nil {
			return key, value, false
		}
		key, value = nextKey, next
	}
	return key, value, true
}

// isShared reports whether the way to a field that is present leads through an alias, a merge or an anchor.
func (o *outline) isShared(path manifest.Path) bool {
	for depth := range len(path) + 1 {
		_, node, _ := o.descend(path[:depth])
		merges := depth < len(path) && node.Kind == yaml.MappingNode && o.wide[node] == nil && slices.ContainsFunc(node.Content, isMerge)
		if merges || node.Kind == yaml.AliasNode || node.Anchor != "" {
			return true
		}
	}
	return false
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// entry finds the entry of a map that takes effect: the last one, written or merged.
func (o *outline) entry(mapping *yaml.Node, name string, mergesLeft int) (key, value *yaml.Node) {
	if mapping.Kind != yaml.MappingNode || mergesLeft == 0 {
		return nil, nil
	}
	if positions, isWide := o.wide[mapping]; isWide {
		if index, present := positions[name]; present {
			return mapping.Content[index], mapping.Content[index+1]
		}
		return nil, nil
	}
	for index := len(mapping.Content) - 2; index >= 0; index -= 2 {
		key, value = mapping.Content[index], mapping.Content[index+1]
		if !isMerge(key) {
			if keyName(key) == name {
				return key, value
			}
			continue
		}
		merged := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			merged = value.Content
		}
		for _, other := range merged {
			if key, value := o.entry(resolveAlias(other), name, mergesLeft-1); key != nil {
				return key, value
			}
		}
	}
	return nil, nil
}

func isMerge(key *yaml.Node) bool {
	return key.Value == "<<" && key.Style == 0
}

var yaml11Booleans = []string{"y", "n", "yes", "no", "on", "off"}

// keyName is the key as it reaches the server: an unquoted `on` is "true", and 0x10 is "16".
func keyName(key *yaml.Node) string {
	key = resolveAlias(key)
	plainText := key.Tag == "!!str" && (len(key.Value) > len("off") || !slices.Contains(yaml11Booleans, strings.ToLower(key.Value)))
	var value any
	if key.Style != 0 || plainText || yaml11.Unmarshal([]byte(key.Value), &value) != nil {
		return key.Value
	}
	return keyText(value)
}

// locateNodes marks an entry from its key to the end of its value, when that is a scalar on the same line.
func (d *Document) locateNodes(key, value *yaml.Node) manifest.Location {
	if key == nil && value.Kind == yaml.MappingNode && len(value.Content) > 0 && value.Content[0].Line == value.Line {
		key, value = value.Content[0], value.Content[1]
	}
	if key == nil {
		key = value
	}
	last := key
	if value.Kind == yaml.ScalarNode && value.Line == key.Line && value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0 {
		last = value
	}
	end := last.Column + utf8.RuneCountInString(last.Value)
	if last.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		end += len(`""`)
	}
	return d.locate(key.Line, key.Column, end, d.spells(last))
}

// spells reports whether a scalar stands on its line just as it is read: with no escape, tag or line break in it.
func (d *Document) spells(scalar *yaml.Node) bool {
	lines := d.outline().lines
	if scalar.Kind != yaml.ScalarNode || scalar.Line > len(lines) || scalar.Column > farthestColumn {
		return false
	}
	rest := lines[scalar.Line-1]
	for range scalar.Column - 1 {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	quote := map[yaml.Style]string{yaml.SingleQuotedStyle: "'", yaml.DoubleQuotedStyle: `"`}[scalar.Style]
	return strings.HasPrefix(rest, quote+scalar.Value+quote)
}

// locateLine marks the whole of a line, counted from the start of the document.
func (d *Document) locateLine(number int) manifest.Location {
	lines := d.outline().lines
	if len(lines) == 0 {
		return d.place(1, 1) // The document is too large to be split into lines.
	}
	number = max(1, min(number, len(lines)))
	for number > 1 && strings.TrimSpace(lines[number-1]) == "" {
		number--
	}
	text := lines[number-1]
	return d.locate(number, len(text)-len(strings.TrimLeft(text, " "))+1, len(text)+1, false)
}

func (d *Document) locate(line, column, endColumn int, exact bool) manifest.Location {
	location := d.place(line, column)
	if lines := d.outline().lines; line <= len(lines) && len(lines[line-1]) <= maxExcerpt {
		location.Excerpt = lines[line-1]
		endColumn = min(endColumn, utf8.RuneCountInString(location.Excerpt)+1)
	}
	location.EndColumn = max(endColumn, column+1)
	if line == 1 && d.indent > 0 {
		location.EndColumn += d.indent
		location.Excerpt = ""
	}
	location.Span = d.file.bytes().Span(location, exact)
	if d.mayHoldSecret() {
		location.Excerpt = ""
		if d.err == nil && d.holdsObject {
			location.Excerpt = d.keyOnly(line)
		}
	}
	return location
}

// keyOnly returns a line up to the colon of its first key.
func (d *Document) keyOnly(line int) string {
	if lines := d.outline().lines; line <= len(lines) {
		return leadingKey.FindString(lines[line-1])
	}
	return ""
}

// mayHoldSecret decides whether excerpts are withheld. A broken document may be part of any Secret in its file.
func (d *Document) mayHoldSecret() bool {
	if d.holdsObject {
		return d.holdsSecret
	}
	return d.file.mentionsSecret()
}

// mentionsSecret also suspects `data` that no kind accounts for, as in a patch or a document that lacks its kind.
func mentionsSecret(text string) bool {
	return secretWords.MatchString(text) || len(dataKey.FindAllStringIndex(text, -1)) > strings.Count(text, "ConfigMap")
}
