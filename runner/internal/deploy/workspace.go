package deploy

import (
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Workspace is what all the units of a run are rendered in.
type Workspace struct {
	Tree    *source.Tree
	Sandbox *sandbox.Pool
	// KubernetesMinor is the version that charts are told.
	KubernetesMinor int
	// Paths are the real paths that the user asked about.
	Paths []string
	// Ignored, if set, picks the files and folders to leave out, by their names in reports.
	Ignored func(name string) bool
}

// Ignores reports whether the user wants a path left out.
func (w *Workspace) Ignores(path string) bool {
	return w.Ignored != nil && w.Ignored(w.Tree.Name(path))
}

// Tops lists the folders that a deployer in file may count its paths from, the likeliest first. It is not
// always the git root: a tree may be checked without its .git folder, or be published from a subfolder.
func (w *Workspace) Tops(file string) []string {
	ancestors, inRepository := w.Tree.Ancestors(filepath.Dir(file))
	var within, above []string
	for _, folder := range ancestors {
		if inRepository || slices.ContainsFunc(w.Paths, func(asked string) bool { return source.Within(folder, asked) }) {
			within = append(within, folder)
		} else if folder != filepath.Dir(folder) {
			above = append(above, folder)
		}
	}
	slices.Reverse(within)
	return append(within, above...)
}
