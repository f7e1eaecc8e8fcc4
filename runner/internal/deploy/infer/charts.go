package infer

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/source"
)

// chart is a chart's folder or archive that the walk has found.
type chart struct {
	// path is real, and name is as reports spell it.
	path, name string
	// top is its Chart.yaml or archive. It is nil when only some other file in its folder is to be checked.
	top *file
	// only holds the names of its files and folders that the user asked about. Empty means all.
	only []string
	// groups are its renderings, once they have been made.
	groups []*group
}

func (s *survey) chartAt(path string, top *file) *chart {
	if s.charts[path] == nil {
		s.charts[path] = &chart{path: path}
	}
	c := s.charts[path]
	if top != nil {
		c.top, c.name, top.configured = top, top.folder(), top.configured || s.Releases[path] != nil
		if isArchiveName(top.Name) {
			c.name = top.Name
		}
	}
	return c
}

// askForChartPart reports whether a path that the user named is a part of a chart, which is then rendered for it.
func (s *survey) askForChartPart(path string) bool {
	part := s.Tree.Real(path)
	if isArchiveName(path) || helm.IsChart(s.Tree, part) || filepath.Base(path) == helm.ChartFile || !s.Tree.Exists(part) {
		return false
	}
	ancestors, _ := s.Tree.Ancestors(filepath.Dir(part))
	i := slices.IndexFunc(ancestors, func(folder string) bool {
		return helm.IsPart(source.Below(part, folder)) && helm.IsChart(s.Tree, folder)
	})
	if i < 0 {
		return false
	}
	top := s.fileAt(filepath.Join(ancestors[i], helm.ChartFile))
	isNew := top.form != chartTop
	top.form, top.named, top.ignored = chartTop, true, s.Ignores(top.Real) || s.Ignores(ancestors[i])
	// The values bear on every template.
	if c := s.chartAt(ancestors[i], top); i == 0 && !s.Tree.IsFolder(part) {
		c.only = nil
	} else if isNew || c.only != nil {
		c.only = append(c.only, s.Tree.Name(part))
	}
	return true
}

// freeCharts lists, in order, the charts that no deployer uses and those that the config gives values for.
func (s *survey) freeCharts() (charts []*chart) {
	for _, path := range slices.Sorted(maps.Keys(s.charts)) {
		if c := s.charts[path]; c.top != nil && (s.isFree(c.top) || s.Releases[path] != nil && !c.top.ignored && !s.isTaken(c.top)) {
			charts = append(charts, c)
		}
	}
	return charts
}

// valueSet is one way to render a chart that no deployer uses.
type valueSet struct {
	Release
	of     *chart
	reason string
	// file is the real path of the chart's own values file that it comes of, if any.
	file string
	// partial says that the values may be only some of those that are deployed, and example that they may never be.
	partial, example bool
}

// valueSetsOf returns the value sets that the config gives a chart, or else its defaults and the values files that it ships.
func (s *survey) valueSetsOf(c *chart) (sets []valueSet) {
	for _, release := range s.Releases[c.path] {
		sets = append(sets, valueSet{Release: release, of: c, reason: "a chart with values from the config"})
	}
	if sets != nil {
		return sets
	}
	chosen := len(s.Charts.Overrides.Files()) > 0 || s.Set != ""
	sets = []valueSet{{of: c, reason: "a chart with its values", example: !chosen}}
	if chosen || isArchiveName(c.path) {
		return sets
	}
	seen := map[string]bool{s.Tree.Real(filepath.Join(c.path, "values.yaml")): true}
	for _, shipped := range []struct {
		folder, pattern string
		partial         bool
	}{{".", "values-*.y*ml", true}, {"ci", "*-values.y*ml", false}} {
		entries, _ := s.Tree.List(filepath.Join(c.path, shipped.folder))
		for _, entry := range entries {
			below := filepath.Join(shipped.folder, entry.Name())
			path := filepath.Join(c.path, below)
			if matches, _ := filepath.Match(shipped.pattern, entry.Name()); !matches || seen[s.Tree.Real(path)] || s.Ignores(path) {
				continue
			}
			data, err := s.Tree.Read(path)
			if err != nil {
				continue // The walk reports it.
			}
			set := valueSet{of: c, reason: "a chart with a values file of its own", file: s.Tree.Real(path), partial: shipped.partial, example: !shipped.partial}
			set.Set, set.Values = fmt.Sprintf("%s (%s)", c.name, filepath.ToSlash(below)), helm.Values{helm.FileLayer(s.Tree, path, data)}
			seen[set.file], sets = true, append(sets, set)
		}
	}
	return sets
}

// render gives each of the charts a group for each of its value sets, unless it has them.
func (s *survey) render(ctx context.Context, charts []*chart) {
	var sets []valueSet
	for _, c := range charts {
		if c.groups == nil {
			sets = append(sets, s.valueSetsOf(c)...)
		}
	}
	for i, g := range parallel.Map(sets, func(set valueSet) *group { return s.renderOne(ctx, set) }) {
		sets[i].of.groups = append(sets[i].of.groups, g)
	}
}

func (s *survey) renderOne(ctx context.Context, set valueSet) *group {
	c, name := set.of, set.Set
	if files := set.Values.Files(); name == "" && len(files) > 0 {
		name = fmt.Sprintf("%s (%s)", c.name, filepath.Base(files[len(files)-1]))
	}
	name = cmp.Or(name, c.name)
	apply := func(releaseName string) *deploy.Applied {
		release := set.Release.Release
		release.Loader, release.Path, release.Name = s.Charts, c.name, releaseName
		release.Namespace, release.AnyNamespace = cmp.Or(release.Namespace, s.Namespace), true
		release.APIVersions = slices.Concat(release.APIVersions, s.Charts.Load(c.name).APIsAmong(s.plainObjects))
		unit := &deploy.Unit{Name: name, Source: release, Applier: manifest.Helm, Folder: c.path, Target: deploy.Target{Namespace: release.Namespace}}
		if set.example {
			unit.Finish = s.doubtExamples
		}
		return s.worklist.Apply(ctx, unit)
	}
	g := &group{id: "chart:" + name, name: name, reason: set.reason, inferred: true, values: &set}
	g.tops = []*deploy.Applied{apply(cmp.Or(set.Name, helm.DefaultReleaseName))}
	if set.Name == "" {
		g.reguess = func() (others []*deploy.Applied) {
			// Try the chart's own name, which charts often expect, and the shortest name, in case ours made another name too long.
			return parallel.Map([]string{s.Charts.Load(c.name).Name(), "a"}, apply)
		}
	}
	if c.only != nil {
		g.judged = func(object *manifest.Object) bool {
			file := object.Origin.Locate(nil).File
			return slices.ContainsFunc(c.only, func(asked string) bool { return source.Within(file, asked) })
		}
	}
	return g
}

// plainObjects lists those of all the files that need no rendering, wherever they go.
func (s *survey) plainObjects() (objects []*manifest.Object) {
	for _, f := range s.files {
		objects = append(objects, f.parsed.Objects...)
	}
	return objects
}

var exampleDoubt = manifest.Doubt{Why: "it comes of a chart's defaults or ci/ values, where it may be only an example"}

func (s *survey) doubtExamples(output deploy.Output) deploy.Output {
	return output.Map(func(object *manifest.Object) *manifest.Object {
		if s.leads(object) {
			return object.Doubted(exampleDoubt.Why)
		}
		return object
	})
}

// groupCharts makes sets of the charts that no deployer has.
func (s *survey) groupCharts(ctx context.Context) {
	charts := s.freeCharts()
	s.render(ctx, charts)
	for _, c := range charts {
		for _, g := range c.groups {
			if g.deployment == nil {
				s.add(ctx, g)
			}
		}
	}
}

// doubtValues adds a doubt to a rendering whose values may not be all that the chart gets, and to failing defaults if a shipped values file renders.
func (s *survey) doubtValues(c *chart) {
	renders := slices.IndexFunc(c.groups, func(g *group) bool { return g.values.file != "" && !failed(g.tops[0]) })
	for i, g := range c.groups {
		top := g.tops[0]
		// A file that yields Applications is taken for a whole environment.
		if g.values.partial && len(g.children()) == 0 {
			doubt(top, manifest.Doubt{Why: "only " + g.name + " shows it, and those values may be only some of a release's"})
		}
		if g.values.example && g.values.file == "" && s.mayGetValues[c.path] {
			doubt(top, manifest.Doubt{Why: "it is rendered with its defaults, and an Application that is not seen gives it other values", Untraced: true})
		}
		if i == 0 && renders > 0 && failed(top) {
			doubt(top, manifest.Doubt{Why: "the chart does render as " + c.groups[renders].name})
		}
	}
}

func failed(applied *deploy.Applied) bool {
	return len(applied.Objects()) == 0 && slices.ContainsFunc(applied.Findings, func(finding manifest.Finding) bool { return finding.Severity != manifest.Warning })
}
