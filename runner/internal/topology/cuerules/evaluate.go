package cuerules

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/topology"
)

// Input is a set to evaluate rule files on.
type Input struct {
	Set *manifest.Set

	// BuiltIn gives the set's built-in references. It is called only for a `builtin` selector.
	BuiltIn func() ([]topology.Reference, error)

	// Declared reports whether the user says that an object exists outside the set. It may be nil.
	Declared func(manifest.Ref) bool

	// From names objects that are roots even where another object's subResources lead to them.
	From *topology.Query
}

// Result is what rule files find in a set.
type Result struct {
	References []topology.Reference

	// Findings has one finding for each required entry that finds nothing for an object.
	Findings []manifest.Finding

	// Undecided has, by place, each entry that was tried. The text says which field it lacked,
	// and is empty when the entry could be worked out for at least one object.
	Undecided map[manifest.Location]string
}

// Evaluate applies files to a set. Peers are found for every object, with that object as
// context.data. Sub-resources are followed down from each root, which stays context.data all the way.
func Evaluate(ctx context.Context, files []*File, input Input) (Result, error) {
	if len(files) == 0 {
		return Result{}, nil
	}
	e := &evaluation{Input: input, index: newIndex(input.Set), judged: map[*manifest.Object]bool{}, reported: map[unmet]bool{}}
	e.ask = func(file *File, root *manifest.Object) (answer, error) { return file.ask(ctx, root) }
	e.result.Undecided = map[manifest.Location]string{}
	for _, object := range input.Set.Objects {
		e.judged[object] = true
	}
	for _, file := range files {
		if err := e.apply(file); err != nil {
			return Result{}, err
		}
	}
	return e.result, nil
}

type evaluation struct {
	Input
	ask      func(file *File, root *manifest.Object) (answer, error)
	index    *index
	judged   map[*manifest.Object]bool
	traffic  *traffic
	reported map[unmet]bool
	result   Result
}

// match is what one entry finds for one object.
type match struct {
	entry   entry
	parent  *manifest.Object
	present []*manifest.Object
	absent  []manifest.Ref
}

// tree is the sub-resources of a root, at every depth.
type tree struct {
	matches []match
	members []*manifest.Object
}

func (e *evaluation) scope(file *File, root *manifest.Object) *scope {
	return &scope{file: file, index: e.index, root: root, rules: sync.OnceValues(func() ([]rule, error) {
		if !file.usesContext {
			return file.outline, nil
		}
		evaluated, err := e.ask(file, root)
		return evaluated.Rules, err
	})}
}

func (e *evaluation) apply(file *File) error {
	var parents []*manifest.Object
	isChild := map[*manifest.Object]bool{}
	for _, object := range e.index.objects {
		if !e.judged[object] {
			continue
		}
		matches, err := e.matches(e.scope(file, object), object, func(entry) bool { return true })
		if err != nil {
			return err
		}
		for _, m := range matches {
			if m.entry.Relation == peer {
				e.record(m)
				continue
			}
			parents = append(parents, object)
			for _, child := range m.present {
				isChild[child] = true
			}
		}
	}
	return e.descend(file, slices.Compact(parents), isChild)
}

// descend records the tree of each parent that is in no other's tree. A cycle has no such
// top, so the first of its members stands in.
func (e *evaluation) descend(file *File, parents []*manifest.Object, isChild map[*manifest.Object]bool) error {
	trees, inOtherTree := map[*manifest.Object]tree{}, map[*manifest.Object]bool{}
	for _, root := range parents {
		if isChild[root] && !e.From.Matches(root.Ref) {
			continue
		}
		grown, err := e.grow(e.scope(file, root), root, isSub)
		if err != nil {
			return err
		}
		trees[root] = grown
		for _, member := range grown.members[1:] {
			inOtherTree[member] = true
		}
	}

	covered := map[*manifest.Object]bool{}
	keep := func(t tree) {
		for _, m := range t.matches {
			e.record(m)
		}
		for _, member := range t.members {
			covered[member] = true
		}
	}
	for _, root := range parents {
		if !inOtherTree[root] || e.From.Matches(root.Ref) {
			keep(trees[root])
		}
	}
	for _, root := range parents {
		if covered[root] {
			continue
		}
		grown, err := e.grow(e.scope(file, root), root, isSub)
		if err != nil {
			return err
		}
		keep(grown)
	}
	return nil
}

func isSub(e entry) bool { return e.Relation == sub }

// grow follows entries down from top, visiting each object once so that cycles end.
func (e *evaluation) grow(s *scope, top *manifest.Object, follow func(entry) bool) (tree, error) {
	grown := tree{members: []*manifest.Object{top}}
	seen := map[*manifest.Object]bool{top: true}
	for next := 0; next < len(grown.members); next++ {
		matches, err := e.matches(s, grown.members[next], follow)
		if err != nil {
			return tree{}, err
		}
		grown.matches = append(grown.matches, matches...)
		for _, m := range matches {
			for _, child := range m.present {
				if !seen[child] {
					seen[child] = true
					grown.members = append(grown.members, child)
				}
			}
		}
	}
	return grown, nil
}

func (e *evaluation) matches(s *scope, parent *manifest.Object, wanted func(entry) bool) ([]match, error) {
	entries, err := s.entriesFor(parent)
	if err != nil {
		return nil, err
	}
	var matches []match
	for _, item := range entries {
		if !wanted(item) {
			continue
		}
		m := match{entry: item, parent: parent}
		switch {
		case item.Undecided != "":
		case item.Builtin != "":
			if m.present, err = e.inFrontOf(s, parent, item.Builtin); err != nil {
				return nil, err
			}
		case item.Names != nil:
			e.findNames(&m)
		default:
			m.present = e.index.search(item, parent)
		}
		matches = append(matches, m)
	}
	return matches, nil
}

func (e *evaluation) findNames(m *match) {
	namespace := cmp.Or(m.entry.Namespace, m.parent.Namespace)
	for _, name := range m.entry.Names {
		if object := e.index.named(m.entry.Target, namespace, name); object != nil {
			m.present = append(m.present, object)
		} else if name != "" {
			m.absent = append(m.absent, e.index.refTo(m.entry.Target, namespace, name))
		}
	}
}

func (e *evaluation) record(m match) {
	add := func(target manifest.Ref, missing bool) {
		e.result.References = append(e.result.References,
			topology.Reference{Object: m.parent, Relation: m.entry.Relation, Target: target, Missing: missing})
	}
	if _, tried := e.result.Undecided[m.entry.At]; !tried || m.entry.Undecided == "" {
		e.result.Undecided[m.entry.At] = m.entry.Undecided
	}
	found := len(m.present) > 0
	for _, object := range m.present {
		add(topology.RefOf(object), false)
	}
	for _, ref := range m.absent {
		declared := e.Declared != nil && e.Declared(ref)
		found = found || declared
		add(ref, !declared)
	}
	if m.entry.Required && !found {
		e.report(m)
	}
}
