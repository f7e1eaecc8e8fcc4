package cuerules

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
)

// lookup gives a field's value, or its default where it has one.
func lookup(value cue.Value, key string) cue.Value {
	field, _ := value.LookupPath(cue.MakePath(cue.Str(key))).Default()
	return field
}

// isPending reports whether even the shape of value waits for a field of context.data.
func isPending(value cue.Value) bool {
	return value.Kind() == cue.BottomKind && value.Validate() == nil
}

func (f *program) items(list cue.Value, name string) ([]cue.Value, error) {
	var items []cue.Value
	// Indexes reach the sound items of a list even when another item fails for this root.
	for {
		item, _ := list.LookupPath(cue.MakePath(cue.Index(len(items)))).Default()
		if !item.Exists() {
			break
		}
		items = append(items, item)
	}
	if len(items) > 0 || list.Kind() == cue.ListKind {
		return items, nil
	}
	if err := list.Validate(); err != nil {
		return nil, f.explain(err, list.Pos())
	}
	return nil, f.errorAt(list.Pos(), "`%s` must be a list, not %s", name, list.IncompleteKind())
}

// allowKeys refuses unknown keys, since a misspelt one would quietly select the wrong objects.
func (f *program) allowKeys(value cue.Value, what string, allowed []string) error {
	if err := value.Validate(); err != nil {
		return f.explain(err, value.Pos())
	}
	if isPending(value) && f.usesContext {
		return nil
	}
	fields, err := value.Fields()
	if err != nil || value.Kind() != cue.StructKind {
		return f.errorAt(value.Pos(), "%s must be a struct, not %s", what, value.IncompleteKind())
	}
	for fields.Next() {
		if key := fields.Selector().Unquoted(); !slices.Contains(allowed, key) {
			return f.errorAt(fields.Value().Pos(), "unknown key %q: %s takes %s", key, what, strings.Join(allowed, ", "))
		}
	}
	return nil
}

// decode reads an optional field, and leaves into alone while the field waits for context.data.
func (f *program) decode(parent cue.Value, key, want string, into any) error {
	value := lookup(parent, key)
	if !value.Exists() {
		return nil
	}
	if err := value.Validate(); err != nil {
		return f.explain(err, value.Pos())
	}
	if concrete := value.Validate(cue.Concrete(true)) == nil; f.usesContext && !concrete {
		return nil
	}
	if value.Kind() == cue.NullKind || value.Decode(into) != nil {
		position := value.Pos()
		if position.Filename() != f.name {
			// A value that comes straight from context.data has no place of its own.
			position = parent.Pos()
		}
		return f.errorAt(position, "`%s` must be %s", key, want)
	}
	return nil
}
