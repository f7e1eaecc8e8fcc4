// Package load turns the paths of a run into sets of objects. It puts the renderers and deployers together, and applies the config to them.
package load

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/cache"
	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/argocd"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/directory"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/flux"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/gotemplate"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	helmworker "github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helmfile"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize"
	kustomizeworker "github.com/crosscheck/crosscheck/runner/internal/deploy/kustomize/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/progress"
	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// Jobs are those that loading gives to the sandbox.
var Jobs = []sandbox.Servable{helmworker.Job, kustomizeworker.Job, flux.Dialect.Job(), argocd.Dialect.Job(), helmfile.Dialect.Job()}

// Options say what to load. Paths are absolute, or relative to the tree's working directory.
type Options struct {
	Tree    *source.Tree
	Sandbox *sandbox.Pool
	// Progress may be nil.
	Progress *progress.Meter
	// Cache holds what has been fetched. It may be nil.
	Cache *cache.Cache

	// Paths are files and folders, and "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// Namespace is for objects that name none.
	Namespace string

	// KubernetesMinor, ValueFiles and SetValues apply to every chart.
	KubernetesMinor       int
	ValueFiles, SetValues []string

	// Sets are named outright, and Charts gives charts their value sets.
	Sets   []NamedSet
	Charts []Chart
	// Ignored, if set, picks the loose files, charts and kustomizations to leave out, by their names in reports.
	Ignored func(file string) bool
}

// Aside returns the options for loading paths whose objects are only looked up, and not checked.
func (o Options) Aside(paths []string) Options {
	return Options{Tree: o.Tree, Sandbox: o.Sandbox, Cache: o.Cache, Paths: paths, Stdin: o.Stdin, Namespace: o.Namespace, KubernetesMinor: o.KubernetesMinor}
}

// Run loads the paths. Bad input is a finding; an error means that the run cannot be done.
func Run(ctx context.Context, options Options) (*infer.Result, error) {
	options.Namespace = cmp.Or(options.Namespace, "default")
	tools, err := newTools(options)
	if err != nil {
		return nil, err
	}
	requests, err := requestsOf(options, tools.Paths)
	if err != nil {
		return nil, err
	}
	all := &infer.Result{}
	for _, request := range requests {
		found, err := request.survey(ctx, tools, options)
		if err != nil {
			return nil, err
		}
		all.Sets, all.Files = append(all.Sets, found.Sets...), append(all.Files, found.Files...)
		all.Findings, all.Gaps = append(all.Findings, found.Findings...), append(all.Gaps, found.Gaps...)
	}
	tidy(all)
	return all, nil
}

// survey makes new tools for a set with its own version of Kubernetes, since charts render differently for it.
func (r request) survey(ctx context.Context, tools *infer.Tools, options Options) (_ *infer.Result, err error) {
	if r.minor != 0 && r.minor != options.KubernetesMinor {
		options.KubernetesMinor = r.minor
		if tools, err = newTools(options); err != nil {
			return nil, err
		}
	}
	found, err := infer.Survey(ctx, tools, r.Request)
	if err != nil {
		return nil, err
	}
	for _, set := range found.Sets {
		set.KubernetesMinor = r.minor
	}
	return found, nil
}

func newTools(options Options) (*infer.Tools, error) {
	workspace := &deploy.Workspace{
		Tree: options.Tree, Sandbox: options.Sandbox, Cache: options.Cache, Progress: options.Progress,
		KubernetesMinor: options.KubernetesMinor, Ignored: options.Ignored,
	}
	for _, path := range options.Paths {
		workspace.Paths = append(workspace.Paths, options.Tree.Real(path))
		// If the user names a path inside the cache, its files are checked as their own and not as fetched ones.
		if options.Cache != nil && source.Within(options.Tree.Real(path), options.Cache.Folder()) {
			workspace.Cache = nil
		}
	}
	overrides, err := readValues(options.Tree, options.ValueFiles, options.SetValues)
	if err != nil {
		return nil, err
	}
	files, charts := &directory.Reader{Tree: options.Tree}, &helm.Loader{Workspace: workspace, Overrides: overrides}
	kustomizations, templates := kustomize.NewReader(files, charts), &gotemplate.Runner{Sandbox: options.Sandbox}
	releases, err := releasesOf(options)
	if err != nil {
		return nil, err
	}
	return &infer.Tools{
		Workspace: workspace, Files: files, Charts: charts, Kustomizations: kustomizations, Releases: releases,
		Helmfiles: &helmfile.Reader{Workspace: workspace, Charts: charts, Kustomizations: kustomizations, Templates: templates},
		Deployers: []deploy.Deployer{
			&flux.Deployer{Workspace: workspace, Kustomizations: kustomizations, Charts: charts, Templates: templates},
			&argocd.Deployer{Workspace: workspace, Kustomizations: kustomizations, Charts: charts, Templates: templates},
		},
	}, nil
}

// tidy leaves out the sets with nothing to judge, makes the names of the others unique, and lists each file once.
func tidy(result *infer.Result) {
	result.Sets = slices.DeleteFunc(result.Sets, func(set *manifest.Set) bool { return len(set.Objects) == 0 })
	names, ids := map[string]int{}, map[string]int{}
	for _, set := range result.Sets {
		if names[set.Name]++; names[set.Name] > 1 {
			set.Name = fmt.Sprintf("%s (%d)", set.Name, names[set.Name])
		}
		if ids[set.ID]++; ids[set.ID] > 1 {
			set.ID = fmt.Sprintf("%s (%d)", set.ID, ids[set.ID])
		}
	}
	// Of two verdicts on one file, the one by which it is checked is kept.
	rank := map[bool]int{false: 0, true: 1}
	slices.SortStableFunc(result.Files, func(a, b infer.File) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), rank[a.Skipped]-rank[b.Skipped])
	})
	result.Files = slices.CompactFunc(result.Files, func(a, b infer.File) bool { return a.Name == b.Name })
}
