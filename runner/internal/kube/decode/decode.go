// Package decode reads a value as the API server's strict decoder does, but reports every
// unknown field and wrong type, and repairs what it can so that later checks see what was meant.
package decode

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The rules under which this package reports.
const (
	RuleUnknownField = "unknown-field"
	RuleWrongType    = "wrong-type"
	RuleDroppedField = "dropped-field"
)

// Options say where a value comes from and how strictly to read it.
type Options struct {
	Object *manifest.Object

	// Base is the value's place in Object.
	Base manifest.Path

	// Minor is the version of Kubernetes, which decides on the fields that not every version has. Zero takes them all.
	Minor int

	// Lenient keeps unknown fields, and does not report them.
	Lenient bool

	// Relayed says that a controller sends the value on, so that the server drops a field which is too new for it.
	Relayed bool

	// Approximate, if set, says that the shape may lack fields. An unknown one that is no evident mistake is then kept, and gets this doubt.
	Approximate *manifest.Doubt
}

// Value returns value as node's decoder would leave it. It never changes value, and shares
// whatever needed no change. The result is nil when nothing of value can be used.
func Value(value any, node *shape.Node, options Options) (any, []manifest.Finding) {
	w := walker{Options: options, root: node, rootValue: value, steps: make([]step, 0, 16)}
	decoded, _ := w.walk(value, node)
	w.reportStrays()
	for _, move := range w.moves {
		decoded = move.to.With(decoded, move.value)
	}
	return decoded, w.findings
}

// A step is a key, or an index when that is not negative. Unlike a manifest.Path, it needs no allocation.
type step struct {
	key   string
	index int
}

// A move puts a misspelt or misplaced field's value where it was meant to be.
type move struct {
	to    manifest.Path
	value any
}

type walker struct {
	Options
	root      *shape.Node
	rootValue any
	steps     []step
	findings  []manifest.Finding
	strays    []stray
	moves     []move

	// A trial only counts mistakes.
	trial    bool
	mistakes int
}

// try decodes value aside, to see how well node would suit it.
func (w *walker) try(value any, node *shape.Node) (decoded any, mistakes int) {
	trial := walker{Options: w.Options, trial: true}
	decoded, _ = trial.walk(value, node)
	return decoded, trial.mistakes
}

// walk returns the decoded value, nil to leave it out, and whether that differs from value.
func (w *walker) walk(value any, node *shape.Node) (decoded any, changed bool) {
	switch node.Type {
	case shape.Any:
		return value, false
	case shape.Object:
		if fields, ok := value.(map[string]any); ok {
			return w.object(fields, node)
		}
		if items, ok := value.([]any); ok && node.AsList != nil {
			return w.list(items, node.AsList)
		}
		if node.Untyped {
			return value, false
		}
	case shape.List:
		if items, ok := value.([]any); ok {
			return w.list(items, node)
		}
	default:
		if accepts(node, value) {
			return value, false
		}
		if equal, ok := equivalent(node, value); ok {
			return equal, true
		}
	}
	return w.wrongType(value, node), true
}

func (w *walker) object(fields map[string]any, node *shape.Node) (any, bool) {
	if node.Lenient && !w.Lenient {
		w.Lenient = true
		defer func() { w.Lenient = false }()
	}
	var edited map[string]any
	for key, value := range fields {
		w.steps = append(w.steps, step{key: key, index: -1})
		decoded, changed := w.field(key, value, node)
		w.steps = w.steps[:len(w.steps)-1]
		if !changed {
			continue
		}
		if edited == nil {
			edited = maps.Clone(fields)
		}
		if edited[key] = decoded; decoded == nil {
			delete(edited, key)
		}
	}
	if edited == nil {
		return fields, false
	}
	return edited, true
}

func (w *walker) field(key string, value any, parent *shape.Node) (any, bool) {
	node, named := parent.Fields[key]
	if !named {
		node = parent.Elem
	} else if field, varies := parent.History[key]; varies && !w.trial && w.Minor != 0 && !field.KeptIn(w.Minor) {
		return w.tooNew(field, value, node)
	}
	switch {
	case node == nil && (parent.Open || w.Lenient):
		return value, false
	case node == nil:
		return w.unknownField(key, value, parent)
	case value == nil && parent.Custom:
		return nil, false
	case value == nil && named:
		return nil, true
	case value == nil:
		return zero(node), true
	case !named && !w.trial && node.Fields[key] != nil:
		if decoded, ok := w.nameLeftOut(key, value, node); ok {
			return decoded, true
		}
	}
	decoded, changed := w.walk(value, node)
	if decoded == nil && !named && key != matchLabels && (node.Type == shape.String || node.Type == shape.Bytes) {
		return "", true // other objects may refer to the key
	}
	return decoded, changed
}

func (w *walker) list(items []any, node *shape.Node) (any, bool) {
	var edited []any
	for index, item := range items {
		if item == nil && node.Custom {
			continue
		}
		decoded, changed := item, true
		if item != nil {
			w.steps = append(w.steps, step{index: index})
			decoded, changed = w.walk(item, node.Elem)
			w.steps = w.steps[:len(w.steps)-1]
		}
		if !changed {
			continue
		}
		if edited == nil {
			edited = slices.Clone(items)
		}
		// An item is never left out, since those after it would then have the wrong index.
		if edited[index] = decoded; decoded == nil {
			edited[index] = zero(node.Elem)
		}
	}
	if edited == nil {
		return items, false
	}
	return edited, true
}

// path is the current place below the root value.
func (w *walker) path() manifest.Path {
	path := make(manifest.Path, len(w.steps))
	for i, step := range w.steps {
		if path[i] = step.key; step.index >= 0 {
			path[i] = step.index
		}
	}
	return path
}

// mistake counts a mistake at the current place, and says whether it is to be reported.
func (w *walker) mistake() bool {
	w.mistakes++
	return !w.trial && !slices.ContainsFunc(w.Object.Unknown, w.Base.Child(w.path()...).Within)
}

// report takes a finding whose paths start at the root value.
func (w *walker) report(finding manifest.Finding) {
	finding.Object, finding.Path = w.Object, w.Base.Child(finding.Path...)
	for i, path := range finding.Explains {
		finding.Explains[i] = w.Base.Child(path...)
	}
	w.findings = append(w.findings, finding)
}

// ComparePaths orders paths by their keys and indexes.
func ComparePaths(a, b manifest.Path) int {
	return slices.CompareFunc(a, b, func(a, b any) int {
		aKey, _ := a.(string)
		bKey, _ := b.(string)
		aIndex, _ := a.(int)
		bIndex, _ := b.(int)
		return cmp.Or(cmp.Compare(aKey, bKey), cmp.Compare(aIndex, bIndex))
	})
}
