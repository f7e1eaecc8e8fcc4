// Package helm renders charts as `helm template` does, offline.
package helm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/runner/internal/deploy"
	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// The ids of the rules that this package reports under.
const (
	RuleRender = "helm-render"
	ruleValues = "helm-values"
)

// DefaultReleaseName is the one that `helm template` invents.
const DefaultReleaseName = "release-name"

// Release is a chart with one set of values. It is the Source of a unit.
type Release struct {
	Loader *Loader
	// Path is the chart's folder or archive.
	Path string

	Name, Namespace string
	// AnyNamespace says that Namespace is only a guess.
	AnyNamespace bool
	Values       Values
	// APIVersions adds to .Capabilities.APIVersions, for charts that look for a CRD.
	APIVersions []string
}

// Key is equal for releases that render the same.
func (r Release) Key() string {
	return fmt.Sprintf("helm %q %q %q %t %#v %q", r.Loader.Tree.Real(r.Path), r.Name, r.Namespace, r.AnyNamespace, r.Values.layers(), r.APIVersions)
}

// Paths lists the chart's Chart.yaml or archive, and the values files.
func (r Release) Paths() []string {
	return append([]string{r.Loader.anchorOf(r.Path)}, r.Values.Files()...)
}

// Render gives the objects that installing the release would create.
func (r Release) Render(ctx context.Context) deploy.Output {
	r.Values = slices.Concat(r.Values, r.Loader.Overrides)
	job := &rendering{Release: r, chart: r.Loader.Load(r.Path), counts: map[string]int{}}
	job.run(ctx)
	files := []deploy.File{{Path: job.chart.anchor, Part: true}}
	for _, name := range slices.Sorted(maps.Keys(job.chart.onDisk)) {
		if path := job.chart.onDisk[name]; path != job.chart.anchor {
			objects, rendered := job.counts[name]
			files = append(files, deploy.File{Path: path, Part: !rendered, Objects: objects})
		}
	}
	if files[0].Part = r.Loader.Tree.IsFolder(r.Path); !files[0].Part {
		files[0].Objects = len(job.output.Objects())
	}
	for _, path := range r.Values.Files() {
		files = append(files, deploy.File{Path: path, Part: true})
	}
	job.output.Use(files...)
	if len(job.output.Unseen) > 0 {
		job.output.Unseen = []string{cmp.Or(job.gapNamespace(), manifest.AnyNamespace)}
	}
	return job.output
}

// rendering is the work on one release.
type rendering struct {
	Release
	chart  *Chart
	output deploy.Output
	// counts holds the number of objects that each template gave.
	counts map[string]int
}

func (j *rendering) gapNamespace() string {
	if j.AnyNamespace {
		return ""
	}
	return j.Namespace
}

func (j *rendering) ask(ctx context.Context, marked bool) (worker.Response, error) {
	return worker.Job.Do(ctx, j.Loader.Sandbox, worker.Request{
		Chart: j.chart.top, Values: j.Values.layers(), Name: j.Name, Namespace: j.Namespace,
		KubernetesMinor: j.Loader.KubernetesMinor, APIVersions: j.APIVersions, Marked: marked, SkipSchemas: marked,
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
	j.reportProblems(response)
	if response.Failure == nil && !slices.ContainsFunc(response.Breaches, func(breach worker.Breach) bool { return !breach.Unapplied }) {
		j.collect(ctx, response)
	}
}

// collect parses the output. CRDs and hooks are applied apart from the rest, and so may repeat its objects.
func (j *rendering) collect(ctx context.Context, response worker.Response) {
	// The output with marks is made only when a finding needs it. Marks break a template whose output
	// another parses, and findings then keep their rendered lines.
	marked := sync.OnceValue(func() []worker.Rendered {
		again, _ := j.ask(context.WithoutCancel(ctx), true)
		return again.Rendered
	})
	needsLacking := j.needs(response.Lacking)
	var outputs []deploy.Output
	for index, rendered := range response.Rendered {
		output := deploy.FromParsed(j.parse(rendered, func() string {
			if again := marked(); len(again) == len(response.Rendered) {
				return again[index].Text
			}
			return ""
		}))
		if needsLacking(j.chart.contents[rendered.File]) {
			output = output.Doubted("the template reads the values of a dependency that is not at hand")
		}
		j.counts[rendered.File] += len(output.Objects())
		outputs = append(outputs, output)
	}
	all := deploy.Join(outputs...)
	objects := all.Objects()
	all.Parts = [][]*manifest.Object{nil}
	for _, object := range objects {
		if (manifest.Path{"metadata", "annotations", "helm.sh/hook"}).Lookup(object.Value) != nil {
			all.Parts = append(all.Parts, []*manifest.Object{object})
		} else {
			all.Parts[0] = append(all.Parts[0], object)
		}
	}
	outputs = []deploy.Output{j.output, all}
	for _, crd := range response.CRDs {
		parsed := parse.Manifests(crd.File, []byte(crd.Text))
		j.counts[crd.File], outputs = len(parsed.Objects), append(outputs, deploy.FromParsed(parsed))
	}
	j.output = deploy.Join(outputs...)
}

// needs returns a test for the templates that may read the defaults of dependencies, themselves or through a helper.
func (j *rendering) needs(lacking []string) func(template []byte) bool {
	if len(lacking) == 0 {
		return func([]byte) bool { return false }
	}
	keys := make([]string, len(lacking))
	for i, key := range lacking {
		keys[i] = regexp.QuoteMeta(key)
	}
	reads := regexp.MustCompile(`\.Values(\.| +")(` + strings.Join(keys, "|") + `)\b`)
	inHelper := j.chart.Mentions(func(text []byte) bool { return definesHelper.Match(text) && reads.Match(text) })
	return func(template []byte) bool { return reads.Match(template) || inHelper && callsHelper.Match(template) }
}

var (
	definesHelper = regexp.MustCompile(`\{\{-?\s*define `)
	callsHelper   = regexp.MustCompile(`\b(include|template) "`)
)

// parse reads the output of a template, and makes its places those of the template.
func (j *rendering) parse(rendered worker.Rendered, marked func() string) parse.Result {
	template := j.chart.contents[rendered.File]
	result := parse.Manifests(rendered.File, []byte(rendered.Text))
	trace := &trace{
		lines: sync.OnceValue(func() []tracedLine { return traceLines(string(template), rendered.Text, marked()) }),
		bytes: sync.OnceValue(func() *parse.Bytes { return parse.NewBytes(template) }),
	}
	for _, object := range result.Objects {
		object.Origin = origin{rendered: object.Origin, trace: trace}
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		finding.Location = trace.toTemplate(finding.Location)
		for j := range finding.Related {
			finding.Related[j].Location = trace.toTemplate(finding.Related[j].Location)
		}
	}
	return result
}
