package cuerules

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// scope is a rule file with context.data set to one root object. Rules are evaluated
// when an object needs them, so a rule for another kind cannot fail on this root.
type scope struct {
	file  *File
	index *index
	root  *manifest.Object

	items   []cue.Value
	rules   []rule
	entries map[int][]entry
}

// entriesFor gives the entries of the rule that applies to object. Of several rules for one type, the last wins.
func (s *scope) entriesFor(object *manifest.Object) ([]entry, error) {
	entries, err := s.read(object)
	if err != nil {
		return nil, fmt.Errorf("%w (with %s as context.data)", err, s.root)
	}
	return entries, nil
}

func (s *scope) read(object *manifest.Object) ([]entry, error) {
	mayApply := func(r rule) bool { return r.subject == nil || s.index.isSubject(*r.subject, object) }
	if !slices.ContainsFunc(s.file.outline, mayApply) {
		return nil, nil
	}
	if err := s.evaluate(); err != nil {
		return nil, err
	}
	for i, r := range slices.Backward(s.rules) {
		if r.subject == nil || !mayApply(r) {
			continue
		}
		if !s.file.usesContext {
			return r.entries, nil
		}
		if _, done := s.entries[i]; !done {
			entries, err := s.file.readEntries(s.items[i])
			if err != nil {
				return nil, err
			}
			s.entries[i] = entries
		}
		return s.entries[i], nil
	}
	return nil, nil
}

// evaluate works out the types of the rules for the root, once.
func (s *scope) evaluate() (err error) {
	if !s.file.usesContext {
		s.rules = s.file.outline
		return nil
	}
	if s.entries != nil {
		return nil
	}
	s.entries = map[int][]entry{}
	list := lookup(s.file.with(s.root), "rules")
	if isPending(list) {
		return nil
	}
	if s.items, err = s.file.items(list, "rules"); err != nil {
		return err
	}
	s.rules = make([]rule, len(s.items))
	for i, item := range s.items {
		if s.rules[i].subject, err = s.file.readType(item); err != nil {
			return err
		}
	}
	return nil
}
