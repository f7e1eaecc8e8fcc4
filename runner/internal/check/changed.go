package check

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Changes are the files that a hook was given.
type Changes struct {
	tree *source.Tree
	// paths are real, and a folder stands for all below it.
	paths []string

	// sets are those whose kustomization changed.
	sets []string
	// changed remembers the answer for each file that findings name.
	changed map[string]bool
}

// NewChanges widens a file that holds no objects itself to what it shapes: values and helpers to
// their chart, and a kustomization to its set.
func NewChanges(tree *source.Tree, files []string, releases []load.Chart) *Changes {
	changes := &Changes{tree: tree, changed: map[string]bool{}}
	for _, file := range files {
		path := tree.Real(file)
		changes.paths = append(changes.paths, path)
		if strings.HasPrefix(strings.ToLower(filepath.Base(path)), "kustomization") {
			changes.sets = append(changes.sets, tree.Name(filepath.Dir(path)))
		}
		if chart := chartShapedBy(tree, path); chart != "" {
			changes.paths = append(changes.paths, chart)
		}
		for _, release := range releases {
			if slices.ContainsFunc(release.Values, func(values string) bool { return tree.Real(values) == path }) {
				changes.paths = append(changes.paths, tree.Real(release.Path))
			}
		}
	}
	return changes
}

func chartShapedBy(tree *source.Tree, path string) string {
	folder, name := filepath.Dir(path), filepath.Base(path)
	switch {
	case filepath.Ext(name) == ".tpl":
		folder = filepath.Dir(folder)
	case name != "Chart.yaml" && !strings.HasPrefix(name, "values"):
		return ""
	}
	if !helm.IsChart(tree, folder) {
		return ""
	}
	return folder
}

// hold reports whether a finding lies in what changed.
func (c *Changes) hold(finding *manifest.Finding) bool {
	file := finding.Location.File
	if _, known := c.changed[file]; !known {
		path := c.tree.Real(file)
		c.changed[file] = slices.ContainsFunc(c.paths, func(other string) bool { return source.Within(path, other) })
	}
	return c.changed[file] || slices.ContainsFunc(finding.Sets, func(set string) bool { return slices.Contains(c.sets, set) })
}
