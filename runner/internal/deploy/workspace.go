package deploy

import (
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/progress"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Workspace is what all the units of a run are rendered in.
type Workspace struct {
	Tree    *source.Tree
	Sandbox *sandbox.Pool
	// Cache holds what has been fetched. It may be nil.
	Cache *cache.Cache
	// KubernetesMinor is the version that charts are told.
	KubernetesMinor int
	// Paths are the real paths that the user asked about.
	Paths []string
	// Progress may be nil.
	Progress *progress.Meter
	// Ignored, if set, picks the files and folders to leave out, by their names in reports.
	Ignored func(name string) bool

	// below remembers findBelow, since each address is weighed against all the others.
	below parallel.Memo[[2]string, string]
}

// Ignores reports whether the user wants a path left out.
func (w *Workspace) Ignores(path string) bool {
	return w.Ignored != nil && w.Ignored(w.Tree.Name(path))
}

// IsAskedFor reports whether a real path is among those that the user asked about, or lies in one.
func (w *Workspace) IsAskedFor(path string) bool {
	return slices.ContainsFunc(w.Paths, func(asked string) bool { return source.Within(path, asked) })
}
