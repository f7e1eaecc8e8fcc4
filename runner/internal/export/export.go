// Package export writes the enabled rules for other hosts: conftest, any OPA, and Gatekeeper.
package export

import (
	"path"
	"path/filepath"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/kube"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// Options are the user's config, and the choices that only an export has.
type Options struct {
	Tree        *source.Tree
	Catalog     *catalog.Catalog
	Settings    catalog.Settings
	Ignores     suppress.Ignores
	Namespace   string
	PerDocument bool

	// CRDs tell Gatekeeper which version of a custom kind to sync.
	CRDs []*manifest.Object

	// SyncSecrets and DenyCrossObject are for Gatekeeper.
	SyncSecrets, DenyCrossObject bool
}

// Export is what to write, and what could not be.
type Export struct {
	// Files maps paths below the output folder to their content.
	Files map[string][]byte

	// Rules lists the ids of the rules that are in it.
	Rules []string

	// LeftOut lists the ids of the other enabled rules, by the reason.
	LeftOut map[string][]string

	// Notes tell of other settings that the host cannot honour.
	Notes []string

	// swept is the glob within which an earlier export of this kind may have left files.
	swept string
}

// choose sorts the enabled rules into those exported and those against which objection has a reason.
func choose(options Options, objection func(*catalog.Rule) string) (*Export, []*catalog.Rule) {
	export := &Export{Files: map[string][]byte{}, LeftOut: map[string][]string{}}
	var chosen []*catalog.Rule
	for _, rule := range options.Catalog.Enabled() {
		reason := whyRunnerOnly(rule)
		if reason == "" {
			reason = objection(rule)
		}
		if reason != "" {
			export.LeftOut[reason] = append(export.LeftOut[reason], rule.ID)
			continue
		}
		export.Rules, chosen = append(export.Rules, rule.ID), append(chosen, rule)
	}
	return export, chosen
}

// whyRunnerOnly returns "" for a rule that can find something on another host.
func whyRunnerOnly(rule *catalog.Rule) string {
	switch {
	case rule.NeedsBase():
		return "they judge a change, which only `runner test --base` shows them"
	case rule.NeedsDeployer:
		return "they depend on who applies an object, which only the runner knows"
	case rule.Style == catalog.Native:
		return "they are Go code, which only the runner has"
	}
	return ""
}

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
