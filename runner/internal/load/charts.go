package load

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parallel"
	"github.com/crosscheck/crosscheck/runner/internal/render"
	"github.com/crosscheck/crosscheck/runner/internal/render/flux"
	"github.com/crosscheck/crosscheck/runner/internal/render/helm"
)

// release is a chart to render, with the command line's values over its own.
type release struct {
	helm.Release
	values helm.Values
	reason string
	chart  find.Chart
}

// readValues fails on values that the command line or the config gives and that cannot be used.
func (l *loader) readValues() (err error) {
	if l.valueFiles, err = helm.ReadValuesFiles(l.ValueFiles); err != nil {
		return err
	}
	if _, err := l.newRelease(helm.Release{}, helm.Values{}); err != nil {
		return err
	}
	l.releases = map[string][]release{}
	for _, configured := range l.Charts {
		if _, err := os.Stat(configured.Path); err != nil {
			return fmt.Errorf("cannot read the configured chart %s: %w", configured.Path, find.Cause(err))
		}
		prepared, err := l.newRelease(configured, helm.Values{})
		if err != nil {
			return fmt.Errorf("chart %s: %w", configured.Path, err)
		}
		prepared.reason = "a chart with values from the config"
		chart := find.Real(configured.Path)
		l.releases[chart] = append(l.releases[chart], prepared)
	}
	return nil
}

// newRelease merges the release's files and assignments, then inline, then the command line's values.
func (l *loader) newRelease(given helm.Release, inline helm.Values) (release, error) {
	files, err := helm.ReadValuesFiles(given.Values)
	if err != nil {
		return release{}, err
	}
	for _, file := range slices.Concat(given.Values, l.ValueFiles) {
		l.values[find.Real(file)] = true
	}
	values, err := helm.Values{}.With(files, given.Set)
	if err == nil {
		values, err = values.Under(inline).With(l.valueFiles, l.SetValues)
	}
	return release{Release: given, values: values}, err
}

func (s *survey) renderCharts(ctx context.Context) {
	var releases []release
	installers := s.helmReleases()
	for _, chart := range s.charts() {
		for _, found := range s.releasesOf(chart, installers) {
			found.chart, found.Path, found.Namespace = chart, chart.Name, cmp.Or(found.Namespace, s.namespace)
			releases = append(releases, found)
		}
	}
	if len(releases) == 0 {
		return
	}
	defer render.Quiet()()
	outputs := parallel.Map(releases, func(r release) render.Output { return helm.Render(ctx, r.Release, r.values, s.KubernetesMinor) })
	for i, r := range releases {
		u := &unit{name: r.Name, reason: r.reason, path: r.chart.Real, output: outputs[i]}
		if u.name == "" && len(r.Values) > 0 {
			u.name = fmt.Sprintf("%s (%s)", r.chart.Name, filepath.Base(r.Values[len(r.Values)-1]))
		}
		u.name = cmp.Or(u.name, r.chart.Name)
		if r.chart.Only != nil {
			u.judged = func(object *manifest.Object) bool {
				file := object.Origin.Locate(nil).File
				return slices.ContainsFunc(r.chart.Only, func(asked string) bool { return find.Within(file, asked) })
			}
		}
		for _, file := range slices.Concat(r.Values, s.ValueFiles) {
			u.output.Files = append(u.output.Files, find.Real(file))
		}
		s.add(u, r.Namespace)
	}
}

// charts returns the folders and archives to render.
func (s *survey) charts() []find.Chart {
	var charts []find.Chart
	for _, chart := range s.tree.Charts {
		s.met[filepath.Join(chart.Real, "Chart.yaml")] = true
		if !s.taken(chart.Real) && !s.Ignored(chart.Name) && !s.Ignored(path.Join(chart.Name, "Chart.yaml")) {
			charts = append(charts, chart)
		}
	}
	for _, archive := range s.tree.Archives {
		s.met[archive.Real] = true
		// Beside an index, archives are a chart repository's past releases.
		_, err := os.Stat(filepath.Join(filepath.Dir(archive.Real), "index.yaml"))
		named := slices.Contains(s.paths, archive.Real) || s.releases[archive.Real] != nil
		if !s.taken(archive.Real) && !s.claimed[archive.Real] && !s.Ignored(archive.Name) && (named || err != nil && helm.IsArchive(archive.Real)) {
			charts = append(charts, find.Chart{Entry: archive})
		}
	}
	return charts
}

// helmReleases returns the Flux HelmReleases that take their chart from a git repository.
func (s *survey) helmReleases() []*manifest.Object {
	if len(s.tree.Charts) == 0 {
		return nil
	}
	var objects []*manifest.Object
	for _, u := range s.units {
		objects = append(objects, u.output.Objects()...)
	}
	for _, file := range s.files {
		objects = append(objects, file.output.Objects()...)
	}
	return slices.DeleteFunc(objects, func(object *manifest.Object) bool { return flux.ChartPath(object) == "" })
}

// releasesOf returns the config's value sets for a chart, or else those of its HelmReleases, or else its defaults.
func (s *survey) releasesOf(chart find.Chart, installers []*manifest.Object) []release {
	if configured := s.releases[chart.Real]; configured != nil {
		return configured
	}
	var releases []release
	for _, object := range installers {
		if !strings.HasSuffix(filepath.ToSlash(chart.Real), flux.ChartPath(object)) {
			continue
		}
		given, known := flux.Release(object, chart.Real)
		if found, err := s.newRelease(given, helm.ValuesIn(object, manifest.Path{"spec", "values"})); err == nil && known {
			found.reason = "a chart with the values of a HelmRelease"
			releases = append(releases, found)
		}
	}
	if releases != nil {
		return releases
	}
	plain, _ := s.newRelease(helm.Release{}, helm.Values{}) // readValues has tried this.
	plain.reason = "a chart with its values"
	return []release{plain}
}
