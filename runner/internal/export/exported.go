package export

import (
	"path"
	"path/filepath"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// exportedPackage writes lib.exported; bundles/host/exported.rego shows its shape.
func exportedPackage(options Options, rules []*catalog.Rule) string {
	described := map[string]any{}
	for _, rule := range rules {
		described[rule.ID] = map[string]any{
			"severity":    rule.Severity,
			"fixed":       rule.SeverityChosen,
			"remedy":      rule.Remedy,
			"names":       options.Catalog.NamesOf(rule),
			"annotations": suppress.Annotations(options.Catalog, rule),
			"kinds":       pairs(options.Settings.Workloads.Expand(rule.Kinds)),
			"when":        append([]string{}, rule.When...),
			"needs_set":   len(rule.Needs) > 0,
			"params":      rule.Params,
		}
	}
	ignores := []map[string][]string{}
	for _, ignore := range options.Ignores {
		ignores = append(ignores, globsOf(options.Tree, ignore))
	}
	return catalog.Constants("lib.exported", map[string]any{
		"rules": described, "ignores": ignores, "default_namespace": options.Namespace, "cluster_scoped": pairs(kube.ClusterScopedKinds()),
	})
}

func pairs(kinds catalog.Kinds) [][2]string {
	list := make([][2]string, len(kinds))
	for index, kind := range kinds {
		list[index] = [2]string{kind.Group, kind.Kind}
	}
	return list
}

// globsOf spells an ignore for lib.host, with paths that count from the working directory.
func globsOf(tree *source.Tree, ignore *suppress.Ignore) map[string][]string {
	var paths []string
	for _, glob := range ignore.Paths {
		if !filepath.IsAbs(glob) {
			glob = path.Join(tree.Name(ignore.Folder), glob)
		}
		paths = append(paths, glob, glob+"/**")
	}
	globs := map[string][]string{}
	for field, list := range map[string][]string{"rules": ignore.Rules, "kinds": ignore.Kinds, "namespaces": ignore.Namespaces, "names": ignore.Names, "paths": paths} {
		if len(list) > 0 {
			globs[field] = list
		}
	}
	return globs
}
