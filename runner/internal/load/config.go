package load

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/infer"
	"github.com/crosscheck/crosscheck/runner/internal/kube/history"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// NamedSet is an entry of the config: all that is found at Paths is deployed together.
type NamedSet struct {
	Name  string   `json:"name"`
	Paths []string `json:"paths"`
	// Namespace is for objects that name none.
	Namespace string `json:"namespace"`
	// KubernetesVersion takes the place of the run's.
	KubernetesVersion string `json:"kubernetesVersion"`
}

// Chart is an entry of the config: a chart with one set of values.
type Chart struct {
	// Path is the chart's folder or archive.
	Path string `json:"path"`
	// Name is that of the resulting set.
	Name string `json:"name"`

	ReleaseName string `json:"releaseName"`
	Namespace   string `json:"namespace"`
	// Values lists files and Set lists KEY=VALUE pairs, as Helm's flags do.
	Values      []string `json:"values"`
	Set         []string `json:"set"`
	APIVersions []string `json:"apiVersions"`
}

func readValues(tree *source.Tree, files, assignments []string) (helm.Values, error) {
	values, err := helm.ReadValues(tree, files...)
	values = append(values, helm.Assignments(assignments...)...)
	return values, cmp.Or(err, values.Check())
}

// releasesOf returns the config's value sets by the real path of their chart. It fails on values that cannot be used.
func releasesOf(options Options) (map[string][]infer.Release, error) {
	releases := map[string][]infer.Release{}
	for _, chart := range options.Charts {
		if _, err := options.Tree.Stat(chart.Path); err != nil {
			return nil, fmt.Errorf("cannot read the configured chart %s: %w", chart.Path, err)
		}
		values, err := readValues(options.Tree, chart.Values, chart.Set)
		if err != nil {
			return nil, fmt.Errorf("chart %s: %w", chart.Path, err)
		}
		path := options.Tree.Real(chart.Path)
		release := helm.Release{Name: chart.ReleaseName, Namespace: chart.Namespace, Values: values, Options: helm.Options{APIVersions: chart.APIVersions}}
		releases[path] = append(releases[path], infer.Release{Release: release, Set: chart.Name})
	}
	return releases, nil
}

// request is a survey, with the version of Kubernetes that the config gives its set, or 0.
type request struct {
	infer.Request
	minor int
}

// requestsOf returns a request for each of the config's sets that overlaps the user's real paths, and a last one for all other files.
func requestsOf(options Options, asked []string) (requests []request, err error) {
	isAsked := func(path string) bool {
		return slices.ContainsFunc(asked, func(other string) bool { return source.Within(path, other) || source.Within(other, path) })
	}
	var taken []string
	for _, set := range options.Sets {
		paths, err := set.expand(options.Tree)
		if err != nil {
			return nil, err
		}
		minor := 0
		if set.KubernetesVersion != "" {
			if minor, err = history.ParseMinor(set.KubernetesVersion); err != nil {
				return nil, fmt.Errorf("set %q: %w", set.Name, err)
			}
		}
		taken = append(taken, paths...)
		if slices.ContainsFunc(paths, isAsked) {
			requests = append(requests, request{infer.Request{
				Paths: paths, Namespace: cmp.Or(set.Namespace, options.Namespace), Set: cmp.Or(set.Name, options.Tree.Name(paths[0])), Judged: isAsked,
			}, minor})
		}
	}
	isTaken := func(path string) bool {
		return slices.ContainsFunc(taken, func(folder string) bool { return source.Within(path, folder) })
	}
	return append(requests, request{Request: infer.Request{Paths: options.Paths, Stdin: options.Stdin, Namespace: options.Namespace, Taken: isTaken}}), nil
}

// expand returns the real paths that a set's paths and patterns stand for.
func (s NamedSet) expand(tree *source.Tree) (paths []string, err error) {
	for _, pattern := range s.Paths {
		matches, err := tree.Glob(pattern)
		if err != nil {
			return nil, fmt.Errorf("set %q: %s: %w", s.Name, pattern, err)
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("set %q: nothing is found at %s", s.Name, pattern)
		}
		for _, match := range matches {
			paths = append(paths, tree.Real(match))
		}
	}
	return paths, nil
}
