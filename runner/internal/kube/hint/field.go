package hint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Document is a value with its description. Paths in this package start at its top.
type Document struct {
	Node  *shape.Node
	Value any

	// Base is the document's place in its object, which messages put before each path.
	Base manifest.Path

	// Fits reports whether a value seems written for a node.
	Fits func(node *shape.Node, value any) bool
}

// Suggestion is what an unknown field was meant to be.
type Suggestion struct {
	// Text continues a message.
	Text string

	// Meant is the field that was meant, or the first absent one on the way there.
	Meant manifest.Path

	// MoveTo is set when the value surely belongs there, and Node then describes that place.
	MoveTo manifest.Path
	Node   *shape.Node

	// Certain says that nothing else can be meant, so that the move may be made unasked.
	Certain bool

	// Surplus says that the field is a level too many, and its members belong to its parent.
	Surplus bool
	// Misplaced says that another place has a field of this very name.
	Misplaced bool
}

// Field explains the unknown field at path. The likelier a mistake is, the sooner it is tried.
func (d Document) Field(path manifest.Path) (Suggestion, bool) {
	parent, key := path[:len(path)-1], path[len(path)-1].(string)
	node, value := d.Node.At(parent), path.Lookup(d.Value)
	names := node.FieldNames()
	siblings, _ := parent.Lookup(d.Value).(map[string]any)
	absent := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return siblings[name] != nil })

	if name := Closest(key, names, Respelt); name != "" {
		suggestion := d.misspelt(parent.Child(name), value)
		suggestion.Certain = Only(key, names, Respelt) == name
		return suggestion, true
	}
	if name := Closest(key, absent, Slip); name != "" && d.Fits(node.Fields[name], value) {
		suggestion := d.misspelt(parent.Child(name), value)
		suggestion.Certain = Only(key, slices.DeleteFunc(absent, func(other string) bool { return !d.Fits(node.Fields[other], value) }), Slip) == name
		return suggestion, true
	}
	if _, isText := value.(string); isText && node.Fields["matchLabels"] != nil {
		_, isFieldNearby := d.nearestPlace(path)
		return d.misplaced(place{path: parent.Child("matchLabels", key), node: node.Fields["matchLabels"].Elem, rivalled: isFieldNearby}, path), true
	}
	if found, ok := d.nearestPlace(path); ok {
		return d.misplaced(found, path), true
	}
	if isSurplus(value, absent) {
		// Below a map of names, it may also be the next name.
		isBelowNames := len(parent) > 0 && d.Node.At(parent[:len(parent)-1]).IsMap()
		return Suggestion{Text: "it is a level too many, so move its fields up to take its place", Surplus: true, Certain: !isBelowNames}, true
	}
	if name := Closest(key, names, Loose); name != "" {
		return d.misspelt(parent.Child(name), value), true
	}
	if outer, inner := splitName(node, key); outer != "" {
		return Suggestion{Text: fmt.Sprintf("did you mean `%s.%s`?", outer, inner), Meant: parent.Child(outer)}, true
	}
	if node.Name == "ObjectMeta" && d.Fits(node.Fields["name"], value) {
		return Suggestion{Text: "if it is a label or an annotation, indent it under `labels` or `annotations`"}, true
	}
	return d.akin(parent, Containing(key, absent), value)
}

func isSurplus(value any, absent []string) bool {
	members, _ := value.(map[string]any)
	for name := range members {
		if !slices.Contains(absent, name) {
			return false
		}
	}
	return len(members) > 0
}

// akin offers the fields whose names overlap an unknown one's, if they are few and take its sort of value.
func (d Document) akin(parent manifest.Path, names []string, value any) (Suggestion, bool) {
	const most = 2
	names = slices.DeleteFunc(names, func(name string) bool {
		node := d.Node.At(parent.Child(name))
		if _, isMap := value.(map[string]any); isMap {
			return node.Type != shape.Object
		}
		return !d.Fits(node, value)
	})
	if len(names) == 0 || len(names) > most {
		return Suggestion{}, false
	}
	suggestion := Suggestion{Text: "did you mean `" + strings.Join(names, "` or `") + "`?", Meant: parent.Child(names[0])}
	if _, isMap := value.(map[string]any); isMap && len(names) == 1 {
		// Rules then do not miss the field, as they would an Ingress's defaultBackend that has its old name.
		suggestion.MoveTo, suggestion.Node = suggestion.Meant, d.Node.At(suggestion.Meant)
	}
	return suggestion, true
}

func (d Document) misspelt(meant manifest.Path, value any) Suggestion {
	suggestion := Suggestion{Text: fmt.Sprintf("did you mean `%s`?", meant[len(meant)-1])}
	if meant.Lookup(d.Value) != nil {
		return suggestion
	}
	suggestion.Meant = meant
	if node := d.Node.At(meant); d.Fits(node, value) {
		suggestion.MoveTo, suggestion.Node = meant, node
	}
	return suggestion
}

// splitName finds a field and its subfield that were run together, as serviceName for service.name.
func splitName(node *shape.Node, key string) (outer, inner string) {
	for _, name := range node.FieldNames() {
		if rest, ok := strings.CutPrefix(key, name); ok {
			if inner := Closest(strings.TrimPrefix(rest, "."), node.Fields[name].FieldNames(), Respelt); inner != "" {
				return name, inner
			}
		}
	}
	return "", ""
}
