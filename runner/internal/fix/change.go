package fix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	yaml "go.yaml.in/yaml/v3"

	"github.com/crosscheck/crosscheck/runner/internal/kube/hint"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// changeFor spells out an edit to an object for the entry that its field is written as. The change has no replacements where that cannot be done.
func (d *document) changeFor(e *entry, object *manifest.Object, edit *manifest.Edit) change {
	if edit.MoveTo != nil {
		return d.relocation(e, edit)
	}
	// A variable or a transformer may have made another value of the one that is written.
	if e.value.Kind != yaml.ScalarNode || !isSameScalar(e.path.Lookup(d.value()), edit.Path.Lookup(object.Value)) {
		return change{}
	}
	value, replacements := edit.Value, d.quote(e.value)
	if edit.Quote {
		value = e.value.Value
	} else {
		replacements = d.respell(e.value, value)
	}
	return change{replacements, func(root any) any { return e.path.With(root, value) }}
}

func isSameScalar(a, b any) bool {
	switch a.(type) {
	case string, bool, int64, float64:
		return a == b
	}
	return false
}

// relocation renames, unwraps or moves an entry.
func (d *document) relocation(e *entry, edit *manifest.Edit) change {
	shared := 0
	for shared < len(edit.MoveTo) && edit.Path[shared] == edit.MoveTo[shared] {
		shared++
	}
	// A patch has other indexes than the object, and may start part of the way down.
	home := e
	for _, step := range slices.Backward(edit.Path[shared:]) {
		if _, isIndex := step.(int); home.parent == nil || isIndex != (home.key == nil) || !isIndex && step != home.key.Value {
			return change{}
		}
		home = home.parent
	}
	way := edit.MoveTo[shared:]
	to, value := home.path.Child(way...), e.path.Lookup(d.value())
	moved := change{apply: func(root any) any { return to.With(e.path.With(root, nil), value) }}
	switch {
	case isUnwrapping(edit):
		return d.unwrapping(e)
	case isRenaming(edit):
		moved.replacements = d.respell(e.key, way[0])
	default:
		moved.replacements = d.move(e, home, way[:len(way)-1])
	}
	return moved
}

func isUnwrapping(edit *manifest.Edit) bool {
	return edit.MoveTo != nil && edit.Path.Within(edit.MoveTo)
}

func isRenaming(edit *manifest.Edit) bool {
	return len(edit.MoveTo) == len(edit.Path) && edit.MoveTo.Within(edit.Path[:len(edit.Path)-1])
}

func (d *document) unwrapping(e *entry) change {
	members := manifest.Map(d.value(), e.path...)
	unwrapped := change{apply: func(root any) any {
		root = e.path.With(root, nil)
		for key, member := range members {
			root = e.parent.path.Child(key).With(root, member)
		}
		return root
	}}
	switch {
	case e.value.Kind != yaml.MappingNode || len(e.children) == 0:
	case d.isFlow(e):
		unwrapped.replacements = d.unwrapFlow(e)
	default:
		unwrapped.replacements = d.unwrapBlock(e)
	}
	return unwrapped
}

// move puts an entry into the map that a way leads to from home, and makes the keys that are missing on that way.
func (d *document) move(e, home *entry, way manifest.Path) []udiff.Edit {
	for ; len(way) > 0 && home.child(way[0]) != nil; way = way[1:] {
		if _, isIndex := way[0].(int); isIndex && len(home.children) > 1 {
			return nil
		}
		home = home.child(way[0])
	}
	var parents []string
	for _, step := range way {
		key, _ := step.(string)
		if parents = append(parents, key); !word.MatchString(key) {
			return nil
		}
	}
	isEmpty := home.key != nil && home.value.Kind == yaml.ScalarNode && home.value.Value == ""
	if home.value.Kind != yaml.MappingNode && !isEmpty || home.value.Anchor != "" {
		return nil
	}
	cutOut := d.cutFromBlock
	if d.isFlow(e.parent) {
		cutOut = d.cutFromFlow
	}
	cut, content, ok := cutOut(e)
	switch {
	case !ok:
		return nil
	case !d.isFlow(home):
		slot := d.slotIn(home, e, parents)
		if !d.isFlow(e.parent) && d.isBeside(e, slot) {
			return d.reindent(e, slot)
		}
		return []udiff.Edit{cut, d.pasteInBlock(content, e.key.Column, slot)}
	case home == e.parent:
		start := d.offsetOf(e.key)
		return []udiff.Edit{{Start: start, End: start + len(content), New: d.inBraces(content, parents)}}
	case !d.isFlow(e.parent) && strings.Contains(content, "#"):
		return nil
	}
	if paste, ok := d.pasteInFlow(d.inBraces(content, parents), e.key.Column, home); ok {
		return []udiff.Edit{cut, paste}
	}
	return nil
}

// describe says what an edit does. It names no value that is written, since that may be a Secret's.
func describe(edit *manifest.Edit) string {
	subject := hint.Subject(edit.Path)
	switch {
	case edit.Quote:
		return "put the value of " + subject + " in quotes"
	case edit.MoveTo == nil:
		return fmt.Sprintf("set %s to %s", subject, hint.Literal(edit.Value))
	case isUnwrapping(edit):
		return "remove " + subject + ", and move its entries up"
	case isRenaming(edit):
		return "rename " + subject + " to " + hint.Subject(edit.MoveTo)
	}
	return fmt.Sprintf("move %s to `%s`", subject, edit.MoveTo)
}
