// Package helm renders charts as `helm template` does, offline.
package helm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
)

// The ids of the rules that this package reports under.
const (
	ruleRender = "helm-render"
	ruleValues = "helm-values"
	ruleHook   = "unknown-hook"
)

// DefaultReleaseName is the one that `helm template` invents.
const DefaultReleaseName = "release-name"

// Release is a chart with one set of values. It is the Source of a unit.
type Release struct {
	Loader *Loader
	// Path is the chart's folder or archive. Without one the release is a gap, and Remote says where its chart is.
	Path   string
	Remote Remote

	Name, Namespace string
	// AnyNamespace says that Namespace is only a guess.
	AnyNamespace bool
	Values       Values
	Options
}

// Options are the switches of a release.
type Options struct {
	// APIVersions adds to .Capabilities.APIVersions, for charts that look for a CRD.
	APIVersions []string
	// KubernetesVersion, such as "1.31.2", is told in place of the run's.
	KubernetesVersion string
	// NoDefaults leaves out the chart's own values.yaml.
	NoDefaults                                  bool
	SkipSchemas, SkipCRDs, SkipHooks, SkipTests bool
}

// Key is equal for releases that render the same.
func (r Release) Key() string {
	if r.Path == "" {
		return ""
	}
	return fmt.Sprintf("helm %q %s %s %q %q %t %s %#v", r.Loader.Tree.Real(r.Path), r.Remote.At, r.Remote.Location, r.Name, r.Namespace, r.AnyNamespace, r.Values.key(), r.Options)
}

// Paths lists the chart's Chart.yaml or archive, and the values files.
func (r Release) Paths() []string {
	if r.Path == "" {
		return r.Values.Files()
	}
	return append([]string{r.Loader.anchorOf(r.Path)}, r.Values.Files()...)
}

// Render gives the objects that installing the release would create.
func (r Release) Render(ctx context.Context) deploy.Output {
	r.Values = slices.Concat(r.Values, r.Loader.Overrides)
	job := &rendering{Release: r, counts: map[string]int{}}
	if r.Path == "" {
		job.reportRemote()
	} else {
		job.chart = r.Loader.Load(r.Path)
		job.run(ctx)
		job.output.Use(job.files()...)
	}
	job.output.Aims = job.aimsOfValues()
	if job.chart != nil {
		job.output = job.output.Attributed(job.askerOf)
	}
	for _, path := range r.Values.Files() {
		job.output.Use(deploy.File{Path: path, Part: true})
	}
	if len(job.output.Unseen) > 0 {
		job.output.Unseen = []string{cmp.Or(job.gapNamespace(), manifest.AnyNamespace)}
	}
	job.output.HasChart = true
	return job.output
}

func (j *rendering) files() []deploy.File {
	files := []deploy.File{{Path: j.chart.anchor, Part: j.Loader.Tree.IsFolder(j.Path)}}
	if !files[0].Part {
		files[0].Objects = len(j.output.Objects())
	}
	for _, name := range slices.Sorted(maps.Keys(j.chart.onDisk)) {
		if path := j.chart.onDisk[name]; path != j.chart.anchor {
			objects, rendered := j.counts[name]
			files = append(files, deploy.File{Path: path, Part: !rendered, Objects: objects})
		}
	}
	return files
}

// rendering is the work on one release.
type rendering struct {
	Release
	chart  *Chart
	output deploy.Output
	// counts holds the number of objects that each template gave.
	counts map[string]int
	// idle lists the values that do nothing.
	idle []worker.Stray
}

func (j *rendering) gapNamespace() string {
	if j.AnyNamespace {
		return ""
	}
	return j.Namespace
}

func (j *rendering) ask(ctx context.Context, marked bool) (worker.Response, error) {
	top := *j.chart.top
	if j.NoDefaults {
		top.Files = slices.DeleteFunc(slices.Clone(top.Files), func(file worker.File) bool { return file.Name == "values.yaml" })
	}
	minor := j.Loader.KubernetesMinor
	if given, err := version.ParseGeneric(j.KubernetesVersion); err == nil {
		minor = int(given.Minor())
	}
	return worker.Job.Do(ctx, j.Loader.Sandbox, worker.Request{
		Chart: &top, Values: j.Values.layers(), Name: j.Name, Namespace: j.Namespace, KubernetesMinor: minor, APIVersions: j.APIVersions,
		Marked: marked, Later: deploy.IsAgain(ctx), SkipSchemas: marked || j.SkipSchemas, Vague: j.Values.isVague(),
		Schemas: j.chart.schemas().documents, FindIdle: !marked && !j.NoDefaults, OwnChart: j.isOwnChart(),
	})
}

func (j *rendering) run(ctx context.Context) {
	if j.chart.err != nil {
		j.output.Fail(j.unloadable(j.chart.err.Error()))
		return
	}
	if faults := j.Values.faults(); len(faults) > 0 {
		j.output.Fail(faults...)
		return
	}
	if !j.SkipCRDs {
		j.APIVersions = slices.Concat(j.APIVersions, j.chart.ownAPIs())
	}
	response, err := j.ask(ctx, false)
	if err != nil {
		j.output.Fail(j.stopped(err))
		return
	}
	if response.Unloadable != "" {
		j.output.Fail(j.unloadable(response.Unloadable))
		return
	}
	if metadataOf(j.chart.top).Type != "library" {
		j.reportDependencies()
	}
	response = j.assumeAPIs(ctx, response)
	j.idle = response.Idle
	j.reportProblems(response)
	if response.Failure == nil && !slices.ContainsFunc(response.Breaches, func(breach worker.Breach) bool { return !breach.Unapplied }) {
		j.collect(ctx, response)
	}
}
