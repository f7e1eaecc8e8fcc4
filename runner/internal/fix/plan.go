// Package fix turns the edits that findings carry into changes to the text of files, and makes them.
package fix

import (
	"maps"
	"reflect"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Mend is an edit that has been tried on the text of its file.
type Mend struct {
	// Findings are those that it mends. One field may be in several objects, such as a base's in each overlay.
	Findings []*manifest.Finding
	// Location is the field's.
	Location manifest.Location

	change
	file     *file
	document *document
	// together says that it has been tried with the other mends of its document that say so.
	together bool
}

// String says what it does.
func (m *Mend) String() string {
	return describe(m.Findings[0].Edit)
}

// Replacement is new text for a stretch of a file.
type Replacement struct {
	Start, End Position
	Text       string
}

// Replacements returns them in order, or nil if they would repeat text that may be a Secret's value.
func (m *Mend) Replacements() (replacements []Replacement) {
	if m.isMove() && m.file.holdsSecrets() {
		return nil
	}
	for _, edit := range m.inFile() {
		replacements = append(replacements, Replacement{m.file.position(edit.Start), m.file.position(edit.End), edit.New})
	}
	return replacements
}

func (m *Mend) inFile() []udiff.Edit {
	edits := slices.Clone(m.replacements)
	for i := range edits {
		edits[i].Start += m.document.base
		edits[i].End += m.document.base
	}
	udiff.SortEdits(edits)
	return edits
}

func (m *Mend) isMove() bool {
	edit := m.Findings[0].Edit
	return edit.MoveTo != nil && !isRenaming(edit)
}

// Plan holds the mends of each file, by its real path.
type Plan map[string][]*Mend

// NewPlan finds the edits that can be made: those to a field that is written in just one place, and that change nothing else.
func NewPlan(tree *source.Tree, findings []manifest.Finding) Plan {
	wanted := Plan{}
	for i := range findings {
		finding := &findings[i]
		if finding.Edit == nil || finding.Object == nil {
			continue
		}
		if location := finding.Object.Origin.Locate(finding.Edit.Path); location.Span.Exact {
			path := tree.Real(location.File)
			wanted[path] = append(wanted[path], &Mend{Findings: []*manifest.Finding{finding}, Location: location})
		}
	}
	paths, plan := slices.Sorted(maps.Keys(wanted)), Plan{}
	for i, mends := range parallel.Map(paths, func(path string) []*Mend { return planFile(tree, path, wanted[path]) }) {
		if len(mends) > 0 {
			plan[paths[i]] = mends
		}
	}
	return plan
}

// ByFinding returns the mend of each finding that has one.
func (p Plan) ByFinding() map[*manifest.Finding]*Mend {
	found := map[*manifest.Finding]*Mend{}
	for _, mends := range p {
		for _, mend := range mends {
			for _, finding := range mend.Findings {
				found[finding] = mend
			}
		}
	}
	return found
}

func planFile(tree *source.Tree, path string, wanted []*Mend) (mends []*Mend) {
	data, err := tree.Read(path)
	if err != nil {
		return nil // It was a stream, or lies in an archive.
	}
	f := newFile(data)
	if f == nil {
		return nil
	}
	byDocument, firsts, disputed := map[*document][]*Mend{}, map[*entry]*Mend{}, map[*Mend]bool{}
	for _, mend := range wanted {
		document, e := f.entryAt(f.offset(mend.Location.Line, mend.Location.Column))
		if e == nil {
			continue
		}
		finding := mend.Findings[0]
		mend.file, mend.document, mend.change = f, document, document.changeFor(e, finding.Object, finding.Edit)
		switch first := firsts[e]; {
		case len(mend.replacements) == 0:
		case first == nil:
			firsts[e], byDocument[document] = mend, append(byDocument[document], mend)
		case reflect.DeepEqual(first.replacements, mend.replacements):
			first.Findings = append(first.Findings, finding)
		default:
			disputed[first] = true
		}
	}
	for document, candidates := range byDocument {
		trial := trial{document: document, budget: trialBudget}
		for _, batch := range batches(slices.DeleteFunc(candidates, func(mend *Mend) bool { return disputed[mend] })) {
			trial.try(batch)
		}
		mends = append(mends, trial.passed...)
	}
	slices.SortFunc(mends, func(a, b *Mend) int { return a.Location.Span.Start - b.Location.Span.Start })
	return mends
}

// batches keeps the moves in one object apart, since one may make the parent that the next needs.
func batches(mends []*Mend) (batches [][]*Mend) {
	moves := map[*manifest.Object]int{}
	for _, mend := range mends {
		batch := 0
		if object := mend.Findings[0].Object; mend.isMove() {
			batch = moves[object]
			moves[object]++
		}
		if batch == len(batches) {
			batches = append(batches, nil)
		}
		batches[batch] = append(batches[batch], mend)
	}
	return batches
}

// trialBudget is how many bytes of one document may be parsed again, so that a huge List full of mistakes takes no quadratic time.
const trialBudget = 16 << 20

// trial finds the mends that a document takes.
type trial struct {
	document *document
	budget   int
	passed   []*Mend
}

// try halves a batch until its parts pass. Those of the first part to do so can be made together.
func (t *trial) try(batch []*Mend) {
	if t.budget <= 0 {
		return
	}
	t.budget -= len(t.document.content)
	changes := make([]change, len(batch))
	for i, mend := range batch {
		changes[i] = mend.change
	}
	if t.document.takes(changes) {
		for _, mend := range batch {
			mend.together = len(t.passed) == 0
		}
		t.passed = append(t.passed, batch...)
	} else if len(batch) > 1 {
		t.try(batch[:len(batch)/2])
		t.try(batch[len(batch)/2:])
	}
}
