// Package load turns the paths of a run into sets of objects: it finds, renders, parses and cuts.
package load

import (
	"cmp"
	"context"
	"io"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render/helm"
	"github.com/crosscheck/crosscheck/runner/internal/sets"
)

// Options say what to load. Paths are absolute, or relative to the working directory.
type Options struct {
	// Paths are files and folders, and "-" for Stdin.
	Paths []string
	Stdin io.Reader

	// Namespace is for objects that name none.
	Namespace string

	// KubernetesMinor, ValueFiles and SetValues apply to every chart.
	KubernetesMinor       int
	ValueFiles, SetValues []string

	// Sets are named outright, and Charts gives charts their value sets.
	Sets   []sets.Spec
	Charts []helm.Release

	// Ignored, if set, picks the loose files, charts and kustomizations to leave out, by their names in reports.
	Ignored func(file string) bool
}

// Result is all that was loaded.
type Result struct {
	Sets []*manifest.Set

	// Findings tells of the input that could not be loaded.
	Findings []manifest.Finding

	// Files counts the files that were used, and Skipped those that were ignored or hold no manifests.
	Files, Skipped int
}

// Run loads the paths. Bad input is a finding; an error means that the run cannot be done.
func Run(ctx context.Context, options Options) (*Result, error) {
	tree, err := find.Walk(ctx, slices.DeleteFunc(slices.Clone(options.Paths), func(p string) bool { return p == "-" }))
	if err != nil {
		return nil, err
	}
	files := tree.Files
	if slices.Contains(options.Paths, "-") {
		files = append(files, find.File{Entry: find.Entry{Name: "<stdin>"}, Stream: true})
	}
	parsed := make([]parse.Result, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			parsed[i] = read(file, options)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	result := &Result{Findings: tree.Findings, Skipped: tree.Skipped}
	var folders []*sets.Folder
	byName := map[string]*sets.Folder{}
	for i, file := range parsed {
		if file.Skipped {
			result.Skipped++
			continue
		}
		result.Files++
		result.Findings = append(result.Findings, file.Findings...)
		for _, object := range file.Objects {
			object.Namespace = cmp.Or(object.Namespace, options.Namespace, "default")
		}
		name := path.Dir(files[i].Name)
		if byName[name] == nil {
			byName[name] = &sets.Folder{Name: name}
			folders = append(folders, byName[name])
		}
		byName[name].Objects = append(byName[name].Objects, file.Objects...)
		byName[name].Incomplete = byName[name].Incomplete || len(file.Findings) > 0
	}
	result.Sets = sets.Loose(folders)
	return result, nil
}

func read(file find.File, options Options) parse.Result {
	if options.Ignored != nil && options.Ignored(file.Name) {
		return parse.Result{Skipped: true}
	}
	var data []byte
	var err error
	if file.Real == "" {
		data, err = find.ReadStream(options.Stdin)
	} else {
		data, err = find.ReadNamed(file.Name)
	}
	switch {
	case err != nil:
		return parse.Result{Findings: []manifest.Finding{find.Unreadable(file.Name, err)}}
	case file.Stream:
		return parse.Manifests(file.Name, data)
	}
	return parse.File(file.Name, data)
}
