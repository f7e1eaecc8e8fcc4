// Package config reads .crosscheck.yaml and kube-linter's config files.
package config

import (
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crosscheck/crosscheck/runner/internal/catalog"
	"github.com/crosscheck/crosscheck/runner/internal/load"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/source"
	"github.com/crosscheck/crosscheck/runner/internal/suppress"
)

// Config is the user's settings; docs/crosscheck.schema.json describes each. Its paths work from the working directory.
type Config struct {
	KubernetesVersion string                  `json:"kubernetesVersion"`
	Namespace         string                  `json:"namespace"`
	FailOn            string                  `json:"failOn"`
	Enable            []string                `json:"enable"`
	Disable           []string                `json:"disable"`
	Rules             map[string]RuleSettings `json:"rules"`
	Ignore            suppress.Ignores        `json:"ignore"`
	Sets              []load.NamedSet         `json:"sets"`
	Charts            []load.Chart            `json:"charts"`
	External          []catalog.External      `json:"external"`
	WorkloadKinds     []WorkloadKind          `json:"workloadKinds"`
	CRDs              []string                `json:"crds"`
	Known             []string                `json:"known"`
	Policies          []string                `json:"policies"`
	PolicyInput       string                  `json:"policyInput"`
	Baseline          string                  `json:"baseline"`
	TopologyRules     []string                `json:"topologyRules"`
	Mirrors           []string                `json:"mirrors"`
	Catalog           string                  `json:"catalog"`
	AdviseFetched     bool                    `json:"adviseFetched"`

	// own and kubeLinter are the files that were read; either may be nil.
	own, kubeLinter *file
	tree            *source.Tree
}

// RuleSettings changes a rule or category, or with Rule defines a named instance.
type RuleSettings struct {
	Rule        string            `json:"rule"`
	Enabled     *bool             `json:"enabled"`
	Severity    manifest.Severity `json:"severity"`
	Params      map[string]any    `json:"params"`
	Kinds       []string          `json:"kinds"`
	Description string            `json:"description"`
	Remedy      string            `json:"remedy"`
}

// WorkloadKind is a kind of the user's that has a pod template.
type WorkloadKind struct {
	Group    string `json:"group"`
	Kind     string `json:"kind"`
	Template string `json:"template"`
}

// Load reads the named file. Without a name it reads the nearest .crosscheck.yaml in the
// repository and the working directory's kube-linter config, where they exist.
func Load(tree *source.Tree, name string) (*Config, error) {
	config := &Config{tree: tree}
	for _, name := range Files(tree, name) {
		read, err := readFile(tree, name)
		if err != nil {
			return nil, err
		}
		if read.isKubeLinter() {
			config.kubeLinter = read
		} else if err := config.decode(read); err != nil {
			return nil, err
		}
	}
	return config, nil
}

// Files lists the config files that Load reads.
func Files(tree *source.Tree, name string) []string {
	if name != "" {
		return []string{name}
	}
	var own []string
	for _, folder := range projectFolders(tree) {
		own = append(own, filepath.Join(folder, ".crosscheck.yaml"), filepath.Join(folder, ".crosscheck.yml"))
	}
	var found []string
	for _, candidates := range [][]string{own, {".kube-linter.yaml", ".kube-linter.yml"}} {
		if index := slices.IndexFunc(candidates, tree.Exists); index >= 0 {
			found = append(found, candidates[index])
		}
	}
	return found
}

func (c *Config) decode(read *file) error {
	if err := read.validate(); err != nil {
		return err
	}
	if err := read.into(c); err != nil {
		return err
	}
	c.own = read
	folder := filepath.Dir(read.name)
	for index, ignore := range c.Ignore {
		ignore.Working, ignore.Folder, ignore.Location = c.tree.Abs("."), c.tree.Abs(folder), read.locate("ignore", index)
	}
	c.rebase(folder)
	return nil
}

// rebase makes the paths that count from the config's folder work from the working directory.
func (c *Config) rebase(folder string) {
	one := func(path *string) {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(folder, *path)
		}
	}
	lists := [][]string{c.CRDs, c.Known, c.Policies, c.TopologyRules}
	for _, set := range c.Sets {
		lists = append(lists, set.Paths)
	}
	for index, chart := range c.Charts {
		one(&c.Charts[index].Path)
		lists = append(lists, chart.Values)
	}
	for _, list := range lists {
		for index := range list {
			one(&list[index])
		}
	}
	one(&c.Baseline)
}

// Workloads returns the built-in kinds with a pod template, and the config's.
func (c *Config) Workloads() (catalog.Workloads, error) {
	workloads, err := catalog.BuiltInWorkloads()
	if err != nil {
		return nil, err
	}
	for _, extra := range c.WorkloadKinds {
		var path manifest.Path
		for step := range strings.SplitSeq(extra.Template, ".") {
			path = append(path, step)
		}
		workloads[schema.GroupKind{Group: extra.Group, Kind: extra.Kind}] = path
	}
	return workloads, nil
}

// CRDStore returns the folder of imported CRDs: the nearest in the repository, or else a new one in the working directory.
func CRDStore(tree *source.Tree) string {
	store := filepath.Join(".crosscheck", "crds")
	for _, folder := range projectFolders(tree) {
		if tree.Exists(filepath.Join(folder, store)) {
			return filepath.Join(folder, store)
		}
	}
	return store
}

// projectFolders lists the working directory and, in a repository, the folders above it.
func projectFolders(tree *source.Tree) []string {
	folders, inRepository := tree.Ancestors(tree.Real("."))
	if !inRepository {
		return folders[:1]
	}
	return folders
}
