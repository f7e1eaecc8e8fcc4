// Package explain documents a field of a built-in or custom kind.
package explain

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

const (
	width   = 100
	anyName = "<name>"
)

var typeNames = map[shape.Type]string{
	shape.Any: "any", shape.Object: "object", shape.String: "string", shape.Boolean: "boolean", shape.Integer: "integer",
	shape.Number: "number", shape.IntOrString: "integer or string", shape.Quantity: "quantity", shape.Bytes: "base64",
	shape.Time: "time", shape.MicroTime: "time", shape.Duration: "duration",
}

// Field documents what a query such as Deployment.spec.strategy names.
// A group or an apiVersion and a slash may come first. Of several CRDs for a kind, the first counts.
func Field(query string, crds []*manifest.Object, minor int) (string, error) {
	// A path copied from a finding has indexes and keys in brackets.
	query = regexp.MustCompile(`\[[^\]]*\]`).ReplaceAllString(query, "")
	slash := strings.LastIndex(query, "/")
	steps := strings.Split(strings.TrimSuffix(query[slash+1:], "."), ".")
	kind, err := findKind(candidates(crds, minor), query[:max(slash, 0)], steps[0])
	if err != nil {
		return "", err
	}
	root, err := kind.shape()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", kind.GroupVersion(), kind.Kind, err)
	}
	at, err := descend(field{path: kind.Kind, node: root}, steps[1:])
	if err != nil {
		return "", err
	}

	var page strings.Builder
	fmt.Fprintf(&page, "KIND:     %s\nVERSION:  %s\nFIELD:    %s %s\n", kind.Kind, kind.GroupVersion(), at.path, at.signature())
	members := at.members()
	fmt.Fprintf(&page, "\nDESCRIPTION:\n%s", wrap(cmp.Or(at.describe(), "The schema gives none."), "    "))
	if members.node.Open {
		page.WriteString("\n    It may hold fields that the schema does not list.\n")
	}
	if len(members.node.Fields) > 0 {
		page.WriteString("\nFIELDS")
		if members.path != at.path {
			page.WriteString(" OF " + members.path)
		}
		page.WriteString(":")
	}
	for _, name := range members.node.FieldNames() {
		child := members.child(name)
		fmt.Fprintf(&page, "\n  %s %s\n%s", name, child.signature(), wrap(child.summary(), "    "))
	}
	return inert.Lines(page.String(), "") + "\n", nil
}

// A field is a node with what its parent says of it.
type field struct {
	path        string
	node        *shape.Node
	description string
	required    bool
}

func (f field) child(name string) field {
	return field{
		path:        f.path + "." + name,
		node:        f.node.Fields[name],
		description: description(f.node, name),
		required:    slices.Contains(f.node.Required, name),
	}
}

// members steps through lists and maps, to what they hold.
func (f field) members() field {
	for f.node.Type == shape.List || f.node.IsMap() {
		step := "[]"
		if f.node.IsMap() {
			step = "." + anyName
		}
		f = field{path: f.path + step, node: f.node.Elem}
	}
	return f
}

// descend follows steps. The name of a map's entry may be among them, or be left out as with kubectl.
func descend(at field, steps []string) (field, error) {
	for i, step := range steps {
		members := at.members()
		names := members.node.FieldNames()
		switch meant := hint.Closest(step, names, hint.Loose); {
		case members.node.Fields[step] != nil:
			at = members.child(step)
		case at.node.IsMap() && (meant == "" || i+1 < len(steps)):
			at = field{path: at.path + "." + anyName, node: at.node.Elem}
		case meant != "":
			return at, fmt.Errorf("%s has no field %q; did you mean `%s`?", members.path, step, meant)
		case len(names) == 0:
			return at, fmt.Errorf("%s %s has no fields in the schema", at.path, at.signature())
		default:
			return at, fmt.Errorf("%s has no field %q; it has %s", members.path, step, strings.Join(names, ", "))
		}
	}
	return at, nil
}

func (f field) signature() string {
	text := "<" + typeName(f.node) + ">"
	if f.required {
		text += " -required-"
	}
	return text
}

func typeName(node *shape.Node) string {
	switch {
	case node.Type == shape.List:
		return "[]" + typeName(node.Elem)
	case node.IsMap():
		return "map[string]" + typeName(node.Elem)
	case node.Untyped && len(node.Fields) == 0:
		return typeNames[shape.Any]
	}
	return cmp.Or(node.Name, typeNames[node.Type])
}

// summary is what a list of fields says of each.
func (f field) summary() string {
	lines := []string{cmp.Or(f.description, description(f.node, ""))}
	if len(f.node.Enum) > 0 {
		lines = append(lines, "One of: "+strings.Trim(asJSON(f.node.Enum), "[]"))
	}
	if f.node.Default != nil {
		lines = append(lines, "Default: "+asJSON(f.node.Default))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// describe adds what the field's type says of itself.
func (f field) describe() string {
	text := f.summary()
	if ofType := description(f.members().node, ""); !strings.Contains(text, strings.TrimSpace(ofType)) {
		text += "\n\n" + ofType
	}
	return strings.TrimSpace(text)
}

func description(node *shape.Node, name string) string {
	if node.Descriptions == nil {
		return ""
	}
	return node.Descriptions()[name]
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // it was read from JSON
	return string(text)
}

// wrap indents text, and breaks its long lines at spaces.
func wrap(text, indent string) string {
	var wrapped strings.Builder
	for line := range strings.Lines(text) {
		row := ""
		for word := range strings.FieldsSeq(line) {
			if row != "" && len(row)+len(word) >= width {
				wrapped.WriteString(row + "\n")
				row = ""
			}
			if row == "" {
				row = indent + word
			} else {
				row += " " + word
			}
		}
		wrapped.WriteString(row + "\n")
	}
	return wrapped.String()
}
