// Package helm renders charts as `helm template` does, in process and offline.
package helm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/crosscheck/crosscheck/runner/internal/find"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

// Release is a chart with one set of values.
type Release struct {
	// Path is the chart's folder or archive.
	Path string `json:"path"`

	// Name is that of the resulting set.
	Name string `json:"name"`

	ReleaseName string `json:"releaseName"`
	Namespace   string `json:"namespace"`

	// Values lists files and Set lists KEY=VALUE pairs, as Helm's flags do.
	Values []string `json:"values"`
	Set    []string `json:"set"`

	// APIVersions adds to .Capabilities.APIVersions, for charts that look for a CRD.
	APIVersions []string `json:"apiVersions"`
}

// The ids of the rules that this package reports under.
const (
	ruleRender = "helm-render"
	ruleValues = "helm-values"
)

// Render gives the objects that installing the release on Kubernetes 1.minor would create.
func Render(ctx context.Context, release Release, values Values, minor int) render.Output {
	job := &job{release: release, values: values, minor: minor, sources: sources{}}
	chartFile := find.Name(release.Path)
	if find.IsFolder(release.Path) {
		chartFile = path.Join(chartFile, "Chart.yaml")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, errTooSlow)
	defer cancel()
	if err := render.Guard(ctx, func() error { return job.run(ctx) }); err != nil {
		output := render.Output{Files: []string{find.Real(chartFile)}}
		output.Fail(manifest.Finding{
			Rule: ruleRender, Message: "cannot load the chart: " + render.OneLine(err.Error()), Location: manifest.Location{File: chartFile},
			Remedy: "Correct the chart, or ignore its path in the config.",
		})
		return output
	}
	return job.output
}

// job is the rendering of one release.
type job struct {
	release Release
	values  Values
	minor   int

	chart   *chart.Chart
	sources sources
	output  render.Output
}

func (j *job) run(ctx context.Context) error {
	reader := &reader{sources: j.sources, budget: archive.MaxDecompressedChartSize}
	var err error
	if j.chart, err = reader.load(j.release.Path); err != nil {
		return err
	}
	j.output.Files = reader.used
	if j.chart.Metadata.Type == "library" {
		return nil
	}
	missing := j.missingDependencies()
	j.output.Fail(missing...)
	if err := chartutil.ProcessDependencies(j.chart, j.values.merged); err != nil {
		return err
	}
	capabilities := capabilitiesOf(j.minor, j.release.APIVersions)
	j.checkKubernetesVersion(capabilities.KubeVersion.Version)
	scope := func() (common.Values, error) {
		options := common.ReleaseOptions{
			Name: cmp.Or(j.release.ReleaseName, "release-name"), Namespace: j.release.Namespace, Revision: 1, IsInstall: true,
		}
		const skipSchemas = true // Helm would fetch their references.
		return util.ToRenderValuesWithSchemaValidation(j.chart, j.values.merged, options, capabilities, skipSchemas)
	}
	top, err := scope()
	if err != nil {
		return err
	}
	// Without a sub-chart its defaults and helpers are absent too, and what fails for that reason is no news.
	lacksDependency := len(missing) > 0
	if values, _ := top["Values"].(common.Values); !j.checkValues(j.chart, values, nil, lacksDependency) {
		return nil
	}
	templates := newTemplates(j.chart, j.sources, scope)
	rendered, err := templates.render(ctx)
	if err != nil {
		if !lacksDependency {
			j.output.Fail(templates.explain(err))
		}
		return nil
	}
	j.collect(templates, rendered)
	return nil
}

// collect parses the output. CRDs and hooks are applied apart from the rest, and so may repeat its objects.
func (j *job) collect(templates *templates, rendered map[string]string) {
	var regular []*manifest.Object
	var apart [][]*manifest.Object
	for _, name := range slices.Sorted(maps.Keys(rendered)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		parsed := render.FromParsed(templates.parse(name, rendered[name]))
		for _, object := range parsed.Objects() {
			if (manifest.Path{"metadata", "annotations", "helm.sh/hook"}).Lookup(object.Value) != nil {
				apart = append(apart, []*manifest.Object{object})
			} else {
				regular = append(regular, object)
			}
		}
		parsed.Parts = nil
		j.output.Add(parsed)
	}
	j.output.Parts = append([][]*manifest.Object{regular}, apart...)
	for _, crd := range j.chart.CRDObjects() {
		j.output.Add(render.FromParsed(parse.Manifests(j.sources[crd.File], crd.File.Data)))
	}
}

func (j *job) checkKubernetesVersion(version string) {
	if wanted := j.chart.Metadata.KubeVersion; wanted != "" && !chartutil.IsCompatibleRange(wanted, version) {
		location, _ := j.sources.locate(j.chart, "Chart.yaml", manifest.Path{"kubeVersion"})
		j.output.Findings = append(j.output.Findings, manifest.Finding{
			Rule:     ruleRender,
			Message:  fmt.Sprintf("chart requires kubeVersion: %s which is incompatible with Kubernetes %s", wanted, version),
			Remedy:   "Give your cluster's version with --kubernetes-version, or widen the range.",
			Location: location,
		})
	}
}

func (j *job) missingDependencies() []manifest.Finding {
	var findings []manifest.Finding
	for i, dependency := range j.chart.Metadata.Dependencies {
		if hasDependency(j.chart, dependency.Name) {
			continue
		}
		location, found := j.sources.locate(j.chart, "requirements.yaml", manifest.Path{"dependencies", i})
		if !found {
			location, _ = j.sources.locate(j.chart, "Chart.yaml", manifest.Path{"dependencies", i})
		}
		findings = append(findings, manifest.Finding{
			Rule:     ruleRender,
			Message:  "dependency found in Chart.yaml, but missing in charts/ directory: " + dependency.Name,
			Remedy:   fmt.Sprintf("Run `helm dependency build %s` first: nothing is fetched.", find.Name(j.release.Path)),
			Location: location,
		})
	}
	return findings
}
