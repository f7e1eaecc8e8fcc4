package fix

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crosscheck/crosscheck/runner/internal/atomicfile"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Check returns the findings of a run on a tree.
type Check func(tree *source.Tree) ([]manifest.Finding, error)

// Outcome is what mending came to. Nothing has been written yet.
type Outcome struct {
	// Made lists the mends in the order of their making. Their lines are those of the file at that time.
	Made []*Mend
	// Undone lists those that left their finding, or caused it in another set.
	Undone []*Mend
	Files  []File
}

// File is one that is edited.
type File struct {
	// Name is for people.
	Name, path    string
	before, after []byte
}

// mostRounds only guards against edits that undo each other.
const mostRounds = 200

// Run edits files in memory and checks them again, until no edit is left: one may bring the next to light.
// The last call of check is on the files as the outcome has them.
func Run(tree *source.Tree, check Check) (*Outcome, error) {
	findings, err := check(tree)
	if err != nil {
		return nil, err
	}
	outcome, refused := &Outcome{}, map[string]bool{}
	original, edited := map[string][]byte{}, map[string][]byte{}
	for range mostRounds {
		findings = slices.DeleteFunc(slices.Clone(findings), func(finding manifest.Finding) bool { return finding.Edit == nil || refused[identityOf(&finding)] })
		plan := NewPlan(tree.With(edited), findings)
		if len(plan) == 0 {
			break
		}
		for path, mends := range plan {
			if f := mends[0].file; original[path] == nil {
				original[path] = f.stored.encode(f.content)
			}
		}
		next, attempt := newRound(plan), maps.Clone(edited)
		maps.Copy(attempt, next.files)
		if findings, err = check(tree.With(attempt)); err != nil {
			return nil, err
		}
		undone := next.failures(tree, findings)
		if len(undone) == 0 {
			edited, outcome.Made = attempt, append(outcome.Made, next.made...)
			continue
		}
		outcome.Undone = append(outcome.Undone, undone...)
		for _, mend := range undone {
			for _, finding := range mend.Findings {
				refused[identityOf(finding)] = true
			}
		}
		if findings, err = check(tree.With(edited)); err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(edited)) {
		outcome.Files = append(outcome.Files, File{Name: tree.Name(path), path: path, before: original[path], after: edited[path]})
	}
	return outcome, nil
}

// identityOf is the same for a finding's edit in every round, wherever the lines have gone.
func identityOf(finding *manifest.Finding) string {
	return fmt.Sprint(finding.Location.File, finding.Key(), *finding.Edit)
}

// round is the mends that are made between two checks.
type round struct {
	made  []*Mend
	files map[string][]byte
	// stayers are the mends that leave their field where it is, by its place afterwards.
	stayers map[place]*Mend
}

type place struct {
	path string
	Position
}

func newRound(plan Plan) round {
	r := round{files: map[string][]byte{}, stayers: map[place]*Mend{}}
	for _, path := range slices.Sorted(maps.Keys(plan)) {
		var made []*Mend
		var edits []udiff.Edit
		for _, mend := range plan[path] {
			if mend.together {
				made, edits = append(made, mend), append(edits, mend.inFile()...)
			}
		}
		f := made[0].file
		content, err := udiff.Apply(f.content, edits)
		if err != nil {
			// A patch is edited, and so is the document that holds it. One goes first.
			made, edits = made[:1], made[0].inFile()
			content, _ = udiff.Apply(f.content, edits)
		}
		r.made, r.files[path] = append(r.made, made...), f.stored.encode(content)
		udiff.SortEdits(edits)
		after, growth := newText(content), 0
		for _, mend := range made {
			offset := f.offset(mend.Location.Line, mend.Location.Column)
			for ; len(edits) > 0 && edits[0].Start < offset; edits = edits[1:] {
				growth += len(edits[0].New) - (edits[0].End - edits[0].Start)
			}
			if !mend.isMove() {
				r.stayers[place{path, after.position(min(max(offset+growth, 0), len(content)))}] = mend
			}
		}
	}
	return r
}

// failures returns the mends whose field has a finding of the same rule afterwards, and no further edit.
func (r round) failures(tree *source.Tree, after []manifest.Finding) (failed []*Mend) {
	for _, finding := range after {
		mend := r.stayers[place{tree.Real(finding.Location.File), Position{finding.Location.Line, finding.Location.Column}}]
		if mend == nil || slices.Contains(failed, mend) {
			continue
		}
		// What is asked of one overlay's reference, another may ask to have undone.
		if first := mend.Findings[0]; finding.Rule == first.Rule && (finding.Edit == nil || first.Reference != nil) {
			failed = append(failed, mend)
		}
	}
	return failed
}

// Write replaces the file whole, or leaves it as it is.
func (f File) Write(tree *source.Tree) error {
	info, err := tree.Stat(f.path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	if now, err := tree.Read(f.path); err != nil || !bytes.Equal(now, f.before) {
		return errors.New("it has changed since it was read")
	}
	return atomicfile.Write(tree, f.path, f.after)
}
