package decode

import (
	"fmt"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/kube/shape"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// Hints search the schema, so an object with a flood of unknown fields gets them only for so many.
const mostHints = 200

// A stray is an unknown field. Its finding waits for the end of the walk.
type stray struct {
	path   manifest.Path
	name   string
	value  any
	parent *shape.Node
}

func (w *walker) unknownField(key string, value any, parent *shape.Node) (any, bool) {
	if field := parent.History[key]; field.Removed != 0 && (w.Minor == 0 || field.KnownIn(w.Minor)) {
		return value, value == nil
	}
	if w.mistake() {
		w.strays = append(w.strays, stray{path: w.path(), name: key, value: value, parent: parent})
	}
	return nil, true
}

func (w *walker) reportStrays() {
	// Maps are walked in no fixed order, and neither hints nor repairs may depend on it.
	slices.SortFunc(w.strays, func(a, b stray) int { return ComparePaths(a.path, b.path) })
	before := len(w.findings)
	for i, stray := range w.strays {
		finding := manifest.Finding{
			Rule:     RuleUnknownField,
			Message:  "unknown field " + hint.Subject(stray.path),
			Path:     stray.path,
			Explains: []manifest.Path{stray.path},
		}
		gone := stray.parent.History[stray.name].Removed
		switch cause := hint.Unexpanded(stray.name, w.Object.IsSecret()); {
		case w.Approximate != nil && cause == "" && gone == 0 && (i >= mostHints || !w.isEvidentMistake(stray)):
			w.doubt(&finding, stray, i < mostHints)
		case gone != 0 && w.Minor >= gone:
			finding.Message += fmt.Sprintf(": it was removed in Kubernetes 1.%d", gone)
			finding.Remedy = versionRemedy
		case cause != "":
			finding.Message += ": its name holds " + cause
			finding.Remedy = hint.ExpandRemedy
		case i < mostHints:
			w.suggest(&finding, stray.value, stray.parent)
		}
		w.report(finding)
	}
	dropRivalEdits(w.findings[before:])
}

func (w *walker) document() hint.Document {
	return hint.Document{Node: w.root, Value: w.rootValue, Base: w.Base, Fits: w.fits}
}

func (w *walker) suggest(finding *manifest.Finding, value any, parent *shape.Node) {
	suggestion, found := w.document().Field(finding.Path)
	if !found {
		finding.Remedy = "Remove it: the schema allows no fields here."
		if len(parent.Fields) > 0 {
			finding.Remedy = "Remove it, or use one of the fields allowed here: " + hint.List(parent.FieldNames()) + "."
		}
		return
	}
	finding.Message += ": " + suggestion.Text
	if suggestion.Meant != nil {
		finding.Explains = append(finding.Explains, suggestion.Meant)
	}
	if suggestion.Surplus {
		decoded, _ := w.try(value, parent)
		for name, member := range decoded.(map[string]any) {
			meant := finding.Path[:len(finding.Path)-1].Child(name)
			finding.Explains = append(finding.Explains, meant)
			w.moves = append(w.moves, move{to: meant, value: member})
		}
		if suggestion.Certain {
			finding.Edit = w.unwrap(finding.Path)
		}
	}
	if suggestion.MoveTo != nil && value != nil {
		decoded, _ := w.try(value, suggestion.Node)
		w.moves = append(w.moves, move{to: suggestion.MoveTo, value: decoded})
		if suggestion.Certain {
			finding.Edit = &manifest.Edit{Path: w.Base.Child(finding.Path...), MoveTo: w.Base.Child(suggestion.MoveTo...)}
		}
	}
}

// unwrap is the edit for a field that is a level too many. There is none at the top, where it would hold a whole object.
func (w *walker) unwrap(path manifest.Path) *manifest.Edit {
	if path = w.Base.Child(path...); len(path) == 1 {
		return nil
	}
	return &manifest.Edit{Path: path, MoveTo: path[:len(path)-1]}
}

// dropRivalEdits takes their edits from unknown fields that would move to the same place.
func dropRivalEdits(findings []manifest.Finding) {
	firsts := map[string]*manifest.Finding{}
	for i := range findings {
		if finding := &findings[i]; finding.Edit != nil {
			if to := finding.Edit.MoveTo.String(); firsts[to] == nil {
				firsts[to] = finding
			} else {
				firsts[to].Edit, finding.Edit = nil, nil
			}
		}
	}
}

// fits reports whether value seems written for node. A map may have mistakes of its own, if most of its keys are right.
func (w *walker) fits(node *shape.Node, value any) bool {
	if node == nil || value == nil {
		return node != nil
	}
	if items, _ := value.([]any); len(items) > 0 && node.Type == shape.List {
		return w.fits(node.Elem, items[0])
	}
	if fields, _ := value.(map[string]any); len(fields) > 0 && len(node.Fields) > 0 && !node.Open {
		known := 0
		for key := range fields {
			if node.Child(key) != nil {
				known++
			}
		}
		return known*2 > len(fields)
	}
	if fields, _ := value.(map[string]any); len(fields) > 0 && node.IsMap() && node.Elem.Type == shape.String {
		// Labels are still labels where one lacks its quotes.
		return !slices.ContainsFunc(slices.Collect(maps.Values(fields)), func(field any) bool { return manifest.Map(field) != nil || manifest.List(field) != nil })
	}
	_, mistakes := w.try(value, node)
	return mistakes == 0
}

// nameLeftOut handles an entry of a map whose key is also a field of the map's entries. When the
// value suits that field better than an entry, the author left out the level that names the entry.
func (w *walker) nameLeftOut(key string, value any, entry *shape.Node) (any, bool) {
	// A field that takes anything is no evidence.
	field := entry.Fields[key]
	if field.Type == shape.Any || field.Untyped {
		return nil, false
	}
	_, asEntry := w.try(value, entry)
	if asEntry == 0 {
		return nil, false
	}
	decoded, asField := w.try(value, field)
	if decoded == nil || asField >= asEntry {
		return nil, false
	}
	if w.mistake() {
		path := w.path()
		outer := path[:len(path)-1]
		finding := manifest.Finding{Rule: RuleWrongType, Message: hint.Subject(path) + " is read as a name", Explains: []manifest.Path{path}}
		fields, _ := value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if entry.Child(name) == nil {
				path = path.Child(name)
				finding.Rule, finding.Message = RuleUnknownField, "unknown field "+hint.Subject(path)
				break
			}
		}
		meant := w.Base.Child(outer...).Child("<name>").Child(path[len(outer):]...)
		finding.Path = path
		finding.Message += fmt.Sprintf(": %s is a map keyed by a name that you choose, so you probably meant `%s`", hint.Subject(w.Base.Child(outer...)), meant)
		finding.Remedy = fmt.Sprintf("Add a line with a name above `%s`, and indent `%s` under it.", key, key)
		w.report(finding)
	}
	return map[string]any{key: decoded}, true
}
