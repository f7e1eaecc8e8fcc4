package cuerules

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// scope is a rule file with context.data set to one root object. It is evaluated when an object first needs it.
type scope struct {
	file  *File
	index *index
	root  *manifest.Object
	rules func() ([]rule, error)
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
	mayApply := func(r rule) bool { return r.Subject == nil || s.index.isSubject(*r.Subject, object) }
	if !slices.ContainsFunc(s.file.outline, mayApply) {
		return nil, nil
	}
	rules, err := s.rules()
	for _, r := range slices.Backward(rules) {
		switch {
		case r.Subject == nil || !mayApply(r):
		case r.Failure != "":
			return nil, errors.New(r.Failure)
		default:
			return r.Entries, nil
		}
	}
	return nil, err
}
