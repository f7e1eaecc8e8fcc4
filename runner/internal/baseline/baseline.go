// Package baseline records a repository's findings, so that only new ones fail a run.
package baseline

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/atomicfile"
	"github.com/crosscheck/crosscheck/runner/internal/inert"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// DefaultFile is where `runner baseline` writes unless told otherwise.
const DefaultFile = ".crosscheck-baseline.json"

const version = 1

// Baseline is the content of a baseline file.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// Entry is one recorded finding. Its file and message only choose among findings with the same Key.
type Entry struct {
	manifest.Key
	File    string `json:"file"`
	Message string `json:"message"`
}

// EntryOf describes a finding without its line.
func EntryOf(finding *manifest.Finding) Entry {
	return Entry{Key: finding.Key(), File: finding.Location.File, Message: finding.Message}
}

// Write records the findings in file.
func Write(tree *source.Tree, file string, findings []manifest.Finding) error {
	recorded := Baseline{Version: version, Findings: make([]Entry, len(findings))}
	for index := range findings {
		recorded.Findings[index] = EntryOf(&findings[index])
	}
	slices.SortFunc(recorded.Findings, func(a, b Entry) int {
		return slices.Compare(
			[]string{a.Kind, a.Group, a.Namespace, a.Name, a.Rule, a.Field, a.File, a.Message},
			[]string{b.Kind, b.Group, b.Namespace, b.Name, b.Rule, b.Field, b.File, b.Message},
		)
	})
	data, err := json.MarshalIndent(recorded, "", "  ")
	if err != nil {
		return err
	}
	if err := atomicfile.Write(tree, file, append(inert.JSON(data), '\n')); err != nil {
		return fmt.Errorf("cannot write the baseline %s: %w", file, err)
	}
	return nil
}

// Read opens a baseline file.
func Read(tree *source.Tree, file string) (*Baseline, error) {
	data, err := tree.ReadNamed(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", file, err)
	}
	var recorded Baseline
	if err := json.Unmarshal([]byte(parse.Text(data)), &recorded); err != nil {
		return nil, fmt.Errorf("%s is not a baseline: %w", file, err)
	}
	if recorded.Version != version {
		return nil, fmt.Errorf("%s is not a baseline of format version %d, the one that this runner reads", file, version)
	}
	return &recorded, nil
}

// Fresh returns the findings that the baseline does not hold. Each entry excuses only the finding
// that resembles it most, so that of two similar findings the new one is reported.
func (b *Baseline) Fresh(findings []manifest.Finding) []manifest.Finding {
	type form struct {
		Entry
		index int
	}
	var forms []form
	for index := range findings {
		forms = append(forms, form{EntryOf(&findings[index]), index})
		if verbatim := findings[index].Verbatim; verbatim != nil {
			forms = append(forms, form{EntryOf(verbatim), index})
		}
	}
	excused, spent := make([]bool, len(findings)), make([]bool, len(b.Findings))
	for _, likeness := range likenesses {
		unspent := map[Entry][]int{}
		for index, entry := range b.Findings {
			if !spent[index] {
				unspent[likeness(entry)] = append(unspent[likeness(entry)], index)
			}
		}
		for _, form := range forms {
			if alike := unspent[likeness(form.Entry)]; !excused[form.index] && len(alike) > 0 {
				excused[form.index], spent[alike[0]], unspent[likeness(form.Entry)] = true, true, alike[1:]
			}
		}
	}
	var fresh []manifest.Finding
	for index, finding := range findings {
		if !excused[index] {
			fresh = append(fresh, finding)
		}
	}
	return fresh
}

// likenesses reduce an entry to what must be equal, from the closest match to the loosest.
var likenesses = []func(Entry) Entry{
	func(entry Entry) Entry { return entry },
	func(entry Entry) Entry { return Entry{Key: entry.Key, Message: entry.Message} },
	func(entry Entry) Entry {
		if entry.Kind == "" {
			// With no object, nothing but the message tells two findings apart.
			return entry
		}
		return Entry{Key: entry.Key}
	},
}
