package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/check"
	"github.com/crosscheck/crosscheck/runner/internal/config"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/source/history"
)

// baseFlag names what a change is compared with.
type baseFlag struct {
	name       string
	repository *history.Repository
}

func (f *baseFlag) register(command *cobra.Command, usage string) {
	command.Flags().StringVar(&f.name, "base", "", usage)
}

func (f *baseFlag) close() {
	if f.repository != nil {
		f.repository.Close()
	}
}

// open returns the same run on the base's files. That takes the base's own config and rules where they can be used.
func (f *baseFlag) open(command *cobra.Command, flags *inputFlags, present check.Options) (*check.Base, error) {
	if f.name == "" {
		return nil, errors.New("--base is empty; give a git revision or a folder")
	}
	settings := slices.Concat(flags.values, flags.policies, flags.rules, config.Files(present.Tree, flags.config))
	base, err := f.files(present.Tree, present.Load.Paths, settings)
	if err != nil {
		return nil, fmt.Errorf("--base %s: %w", f.name, err)
	}
	tree, paths := base.Tree, base.Load.Paths
	if base.Options, _, err = flags.optionsIn(tree, command, paths); err != nil {
		base.Options = present
		base.Tree, base.Load.Tree, base.Load.Paths, base.Ignores = tree, tree, paths, nil
	}
	base.Baseline, base.Changes, base.Strict, base.LoadOnly = nil, nil, present.Strict, present.LoadOnly
	return base, nil
}

// files returns a base that has only its name, tree and paths. It borrows those of the run's settings that it lacks.
func (f *baseFlag) files(present *source.Tree, paths, settings []string) (*check.Base, error) {
	base, isFolder := &check.Base{Name: f.name}, present.Exists(f.name)
	base.Load.Paths = paths
	if slices.Contains(paths, "-") {
		if !isFolder || len(paths) > 1 {
			return nil, errors.New("for standard input, the base must be a file or folder that holds what it was before")
		}
		base.Tree, base.Load.Paths = present, []string{f.name}
		return base, nil
	}
	revision, err := f.revision(present, paths)
	switch {
	case err == nil && isFolder:
		return nil, fmt.Errorf("it is both a revision and a path; write ./%s for the path, or the full name, such as refs/heads/%[1]s, for the revision", f.name)
	case err == nil:
		if revision.Commit != "" && !slices.Contains([]string{f.name, f.name[:min(len(f.name), len(revision.Commit))]}, revision.Commit) {
			base.Name += " (" + revision.Commit + ")"
		}
		base.Tree = overlay(present, f.repository.Root, revision, settings, func(string) bool { return false })
	case !isFolder && errors.Is(err, history.ErrNoRepository):
		return nil, fmt.Errorf("there is no such folder, and no such revision of %s: %w", paths[0], err)
	case !isFolder:
		return nil, err
	case len(paths) > 1:
		return nil, fmt.Errorf("a folder stands for one path, and there are %d", len(paths))
	case present.Exists(paths[0]) && present.IsFolder(paths[0]) != present.IsFolder(f.name):
		return nil, fmt.Errorf("it must be a folder if %s is, and a file if that is", paths[0])
	default:
		// Where both paths end alike, the folders above them are two copies, and ../base means another in each.
		checked := present.Real(paths[0])
		top, oldTop := checked, present.Real(f.name)
		for filepath.Base(top) == filepath.Base(oldTop) && filepath.Dir(top) != top {
			top, oldTop = filepath.Dir(top), filepath.Dir(oldTop)
		}
		base.Tree = overlay(present, top, present.Layer(oldTop), settings, func(path string) bool {
			return !source.Within(path, checked) && !source.Within(checked, path)
		})
	}
	return base, nil
}

func (f *baseFlag) revision(tree *source.Tree, paths []string) (revision history.Revision, err error) {
	if f.repository, err = history.Open(tree, tree.Real(paths[0])); err != nil {
		return revision, err
	}
	for _, path := range paths {
		if !source.Within(tree.Real(path), f.repository.Root) {
			return revision, fmt.Errorf("%s and %s are not in one repository", paths[0], path)
		}
	}
	return f.repository.Base(f.name)
}

// overlay puts the base in place of a folder. What git ignores, such as the CRD store or a chart's dependencies, is in no revision, and is borrowed.
func overlay(present *source.Tree, folder string, layer source.Layer, settings []string, isOutside func(path string) bool) (base *source.Tree) {
	var lacking []string
	for _, path := range settings {
		if path = present.Real(path); source.Within(path, folder) {
			if _, err := layer.Lstat(source.Below(path, folder)); err != nil {
				lacking = append(lacking, path)
			}
		}
	}
	base = present.Overlay(folder, layer, func(path string) bool {
		return isOutside(path) || slices.ContainsFunc(lacking, func(setting string) bool { return source.Within(path, setting) }) ||
			present.IsLocalOnly(path) && !isOtherDependency(path, present, base)
	})
	return base
}

// isOtherDependency reports whether a path lies among the dependencies of a chart that had others in the base.
func isOtherDependency(path string, present, base *source.Tree) bool {
	dependencies := func(tree *source.Tree, folder string) any {
		var chart struct{ Dependencies any }
		data, _ := tree.Read(filepath.Join(folder, "Chart.yaml"))
		_ = yaml.Unmarshal(data, &chart) // Rendering reports a chart that is malformed.
		return chart.Dependencies
	}
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		if chart := filepath.Dir(path); filepath.Base(path) == "charts" && !reflect.DeepEqual(dependencies(present, chart), dependencies(base, chart)) {
			return true
		}
	}
	return false
}
