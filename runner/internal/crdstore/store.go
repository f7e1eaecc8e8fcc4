// Package crdstore keeps imported CRDs in a folder, one JSON manifest each, named after the CRD.
package crdstore

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/moby/sys/atomicwriter"

	"github.com/crosscheck/crosscheck/runner/internal/kube/builtin"
	"github.com/crosscheck/crosscheck/runner/internal/kube/custom"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

const extension = ".json"

// Load reads every CRD in the store. A store that does not exist is empty.
func Load(tree *source.Tree, dir string) ([]*manifest.Object, error) {
	return loadIf(tree, dir, func([]byte) bool { return true })
}

// LoadFor reads the CRDs that objects of sets may need. A store can be large, and is read on every run.
func LoadFor(tree *source.Tree, dir string, sets []*manifest.Set) ([]*manifest.Object, error) {
	groups := map[string]bool{}
	for _, set := range sets {
		for _, object := range slices.Concat(set.Objects, set.Context) {
			if kind := object.GroupKind(); builtin.Find(kind) == nil {
				groups[kind.Group] = true
			}
		}
	}
	if len(groups) == 0 {
		return nil, nil
	}
	return loadIf(tree, dir, func(text []byte) bool {
		if !utf8.Valid(text) {
			text = []byte(parse.Text(text)) // PowerShell saves the output of kubectl as UTF-16.
		}
		for group := range groups {
			if bytes.Contains(text, []byte(group)) {
				return true
			}
		}
		return false
	})
}

func loadIf(tree *source.Tree, dir string, wanted func(text []byte) bool) ([]*manifest.Object, error) {
	entries, err := tree.List(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the CRD store: %w", err)
	}
	found, errs := make([][]*manifest.Object, len(entries)), make([]error, len(entries))
	parallel.Times(len(entries), func(i int) {
		if name := entries[i].Name(); !entries[i].IsDir() && slices.Contains([]string{extension, ".yaml", ".yml"}, filepath.Ext(name)) {
			found[i], errs[i] = loadFile(tree, filepath.Join(dir, name), wanted)
		}
	})
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("the CRD store is damaged; import the CRD again, or remove its file: %w", err)
	}
	// The first CRD of a kind counts, and an import must prevail over a file that was put there by hand.
	var imported, others []*manifest.Object
	for i, crds := range found {
		if len(crds) == 1 && entries[i].Name() == crds[0].Name+extension {
			imported = append(imported, crds...)
		} else {
			others = append(others, crds...)
		}
	}
	return append(imported, others...), nil
}

func loadFile(tree *source.Tree, name string, wanted func(text []byte) bool) ([]*manifest.Object, error) {
	text, err := tree.Read(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !wanted(text) {
		return nil, nil
	}
	result := parse.Manifests(filepath.ToSlash(name), text)
	return slices.DeleteFunc(result.Objects, isNotCRD), firstError(result.Findings)
}

func isNotCRD(object *manifest.Object) bool {
	return !custom.IsCRD(object)
}

// Outcome is what an import did to one CRD.
type Outcome string

// The outcomes.
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
)

// Change tells of one CRD of an import.
type Change struct {
	Name    string
	Outcome Outcome

	file          string
	before, after []byte
}

// Save writes CRDs that Read returned to the store: all of them, or none. Of several with one name, the last counts.
func Save(tree *source.Tree, dir string, crds []*manifest.Object) ([]Change, error) {
	byName := map[string]*manifest.Object{}
	for _, crd := range crds {
		byName[crd.Name] = crd
	}
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		change, err := plan(tree, dir, byName[name])
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	err := tree.MayWrite(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot create the CRD store: %w", err)
	}
	for i, change := range changes {
		if change.Outcome == Unchanged {
			continue
		}
		if err := atomicwriter.WriteFile(change.file, change.after, 0o644); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot write %s: %w", change.file, err), undo(changes[:i]))
		}
	}
	return changes, nil
}

func plan(tree *source.Tree, dir string, crd *manifest.Object) (Change, error) {
	change := Change{Name: crd.Name, Outcome: Updated, file: filepath.Join(dir, crd.Name+extension)}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	// Status and the rest of the metadata differ between clusters, and say nothing about the kind.
	kept := map[string]any{"apiVersion": crd.APIVersion, "kind": crd.Kind, "metadata": map[string]any{"name": crd.Name}, "spec": withoutConversion(crd)}
	if err := encoder.Encode(kept); err != nil {
		return change, fmt.Errorf("cannot encode the CRD %s: %w", crd.Name, err)
	}
	change.after = text.Bytes()

	var err error
	switch change.before, err = tree.Read(change.file); {
	case errors.Is(err, fs.ErrNotExist):
		change.Outcome = Added
	case err != nil:
		return change, fmt.Errorf("cannot read the CRD store: %w", err)
	case bytes.Equal(change.before, change.after):
		change.Outcome = Unchanged
	}
	return change, nil
}

// withoutConversion is the CRD's spec less its webhook, whose address and certificate belong to one cluster.
func withoutConversion(crd *manifest.Object) map[string]any {
	spec := maps.Clone(manifest.Map(crd.Value, "spec"))
	delete(spec, "conversion")
	return spec
}

func undo(changes []Change) error {
	var errs []error
	for _, change := range changes {
		switch change.Outcome {
		case Added:
			errs = append(errs, os.Remove(change.file))
		case Updated:
			errs = append(errs, atomicwriter.WriteFile(change.file, change.before, 0o644))
		}
	}
	return errors.Join(errs...)
}
