package cuerules

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The relations of the edges that rule files give.
const (
	sub  = "sub"
	peer = "peer"
)

// rule says what objects of one type are related to.
type rule struct {
	// Subject is nil while the type depends on an object that is not given yet.
	Subject *resourceType
	Entries []entry
	// Failure says why the entries cannot be worked out for one root. It counts only if the rule applies.
	Failure string
}

// entry is one item of subResources or peerResources.
type entry struct {
	Relation string
	Target   resourceType
	Required bool
	At       manifest.Location

	// Names is nil unless the entry selects by name.
	Names               []string
	Namespace, Builtin  string
	Labels, Annotations map[string]string
	Owned               bool

	// Undecided says why the entry has no value for this root, which lacks a field that it reads.
	Undecided string
}

var typeKeys = []string{"apiVersion", "kind", "group", "resource"}

// readOutline checks all that does not depend on an object, so that a mistake shows
// even when the manifests hold nothing that its rule is for.
func (f *program) readOutline() ([]rule, error) {
	list := lookup(f.value, "rules")
	if !list.Exists() {
		return nil, f.errorAt(f.value.Pos(), "the file has no `rules` list")
	}
	if f.usesContext && isPending(list) {
		return []rule{{}}, nil
	}
	return f.readRules(list, false)
}

// readRules reads the list of rules. With forRoot, a mistake in a rule's entries becomes its Failure, since the rule may not apply to that root.
func (f *program) readRules(list cue.Value, forRoot bool) ([]rule, error) {
	items, err := f.items(list, "rules")
	if err != nil {
		return nil, err
	}
	rules := make([]rule, len(items))
	for i, item := range items {
		if rules[i].Subject, err = f.readType(item); err != nil {
			return nil, err
		}
		if rules[i].Entries, err = f.readEntries(item); err != nil {
			if !forRoot {
				return nil, err
			}
			rules[i].Failure = err.Error()
		}
	}
	return rules, nil
}

func (f *program) readEntries(rule cue.Value) ([]entry, error) {
	if err := f.allowKeys(rule, "a rule", slices.Concat(typeKeys, []string{"subResources", "peerResources"})); err != nil {
		return nil, err
	}
	var entries []entry
	for _, relation := range []string{sub, peer} {
		list := lookup(rule, relation+"Resources")
		if !list.Exists() {
			continue
		}
		if f.usesContext && isPending(list) {
			entries = append(entries, entry{Relation: relation, At: f.locate(list.Pos()), Undecided: describe(list.Validate(cue.Concrete(true)))})
			continue
		}
		items, err := f.items(list, relation+"Resources")
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			next := entry{Relation: relation, At: f.locate(item.Pos())}
			if err := f.readEntry(item, &next); err != nil {
				return nil, err
			}
			entries = append(entries, next)
		}
	}
	return entries, nil
}

func (f *program) readEntry(item cue.Value, into *entry) error {
	if err := item.Validate(); err != nil {
		return f.explain(err, item.Pos())
	}
	if err := item.Validate(cue.Concrete(true)); err != nil {
		if !f.usesContext {
			return f.explain(err, item.Pos())
		}
		into.Undecided = describe(err)
	}
	if isPending(item) {
		return nil
	}
	if err := f.allowKeys(item, "an entry", slices.Concat(typeKeys, []string{"selectors", "selector", "required"})); err != nil {
		return err
	}
	target, err := f.readType(item)
	if err != nil {
		return err
	}
	if target != nil {
		into.Target = *target
	}
	if err := f.decode(item, "required", "true or false", &into.Required); err != nil {
		return err
	}

	selectors, singular := lookup(item, "selectors"), lookup(item, "selector")
	switch {
	case selectors.Exists() && singular.Exists():
		return f.errorAt(singular.Pos(), "an entry takes `selectors` or `selector`, not both")
	case singular.Exists():
		selectors = singular
	case !selectors.Exists():
		return f.errorAt(item.Pos(), "the entry has no `selectors`")
	}
	if isPending(selectors) {
		return nil
	}
	return f.readSelectors(selectors, into)
}

func (f *program) readSelectors(selectors cue.Value, into *entry) error {
	if err := f.allowKeys(selectors, "`selectors`", []string{"name", "namespace", "labels", "annotations", "ownerReference", "builtin"}); err != nil {
		return err
	}
	var name any = &into.Names
	if value := lookup(selectors, "name"); value.Kind() == cue.StringKind {
		into.Names = make([]string, 1)
		name = &into.Names[0]
	} else if value.Exists() {
		into.Names = []string{}
	}
	for _, field := range []struct {
		key, want string
		into      any
	}{
		{"name", "a string or a list of strings", name},
		{"namespace", "a string", &into.Namespace},
		{"labels", "a map of strings", &into.Labels},
		{"annotations", "a map of strings", &into.Annotations},
		{"ownerReference", "true or false", &into.Owned},
		{"builtin", "a string", &into.Builtin},
	} {
		if err := f.decode(selectors, field.key, field.want, field.into); err != nil {
			return err
		}
	}
	into.Builtin = strings.ToLower(into.Builtin)
	if value := lookup(selectors, "builtin"); value.Kind() == cue.StringKind && builtinTypes[into.Builtin] == nil {
		return f.errorAt(value.Pos(), "`builtin` is %q, but must be \"service\" or \"ingress\"", into.Builtin)
	}
	if implied := builtinTypes[into.Builtin]; implied != nil {
		into.Target = *implied
	}
	return nil
}
