// Package worker is the part of rendering a chart that calls Helm's libraries. It runs in a sandbox.
package worker

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/crosscheck/crosscheck/runner/internal/sandbox"
)

// Job renders a chart as `helm template` does.
var Job = sandbox.Job[Request, Response]{Name: "helm", Memory: 512 << 20, Time: 15 * time.Second, Run: run}

// Chart is the files of a chart.
type Chart struct {
	// Folder is its name in reports, from which the names of its files count.
	Folder    string
	Files     []File
	Subcharts []*Chart
}

// File is a file of a chart. Its name is relative to the chart's folder.
type File struct {
	Name string
	Data []byte
}

// Request is a chart and what to install it with.
type Request struct {
	Chart           *Chart
	Values          []Layer
	Name, Namespace string
	KubernetesMinor int
	APIVersions     []string
	SkipSchemas     bool
	// Vague says that a string with "${" stands for a value that is not known.
	Vague bool
	// Marked asks for marks that tell which line of its template wrote each line of output.
	Marked bool
	// Later asks for other random values, another time and another revision.
	Later bool
	// Schemas holds the documents that values schemas refer to, by URL.
	Schemas map[string][]byte
	// FindIdle asks for the values that do nothing. OwnChart says that the chart's defaults for its sub-charts are among the user's values.
	FindIdle, OwnChart bool
}

// Response is what came of a Request. Files go by their names in reports.
type Response struct {
	// Unloadable says why the chart cannot be loaded. Nothing else is then set.
	Unloadable string
	// Lacking lists the enabled dependencies that are not at hand, by the keys of their values.
	Lacking []string
	// Incompatible is set when the chart refuses the version of Kubernetes.
	Incompatible string
	Breaches     []Breach
	Failure      *Failure
	Idle         []Stray

	Rendered []Rendered
	CRDs     []Rendered
}

// Rendered is the output of one template, or a file of crds/.
type Rendered struct {
	File, Text string
}

type job struct {
	Request
	note     func(string)
	chart    *chart.Chart
	response Response
	// names gives the name in reports of each file.
	names map[*common.File]string

	schemas          map[*chart.Chart]*jsonschema.Schema
	helmsKeys        []string
	givenToSubcharts map[string]any
}

func run(request Request, note func(string)) Response {
	j := &job{Request: request, note: note, names: map[*common.File]string{}, schemas: map[*chart.Chart]*jsonschema.Schema{}, helmsKeys: []string{"global", "tags"}}
	if err := j.run(); err != nil {
		return Response{Unloadable: err.Error()}
	}
	return j.response
}

func (j *job) run() (err error) {
	if j.chart, err = j.load(j.Chart); err != nil || j.chart.Metadata.Type == "library" {
		return err
	}
	j.givenToSubcharts = j.ownSubchartValues()
	values, err := Merge(j.Values)
	if err = cmp.Or(err, chartutil.ProcessDependencies(j.chart, values)); err != nil {
		return err
	}
	j.response.Lacking = lacking(j.chart)
	for _, crd := range j.chart.CRDObjects() {
		j.response.CRDs = append(j.response.CRDs, Rendered{File: j.names[crd.File], Text: string(crd.File.Data)})
	}
	capabilities := capabilitiesOf(j.KubernetesMinor, j.APIVersions)
	if wanted, version := j.chart.Metadata.KubeVersion, capabilities.KubeVersion.Version; wanted != "" && !chartutil.IsCompatibleRange(wanted, version) {
		j.response.Incompatible = fmt.Sprintf("chart requires kubeVersion: %s which is incompatible with Kubernetes %s", wanted, version)
	}
	scope := func() (common.Values, error) {
		options := common.ReleaseOptions{Name: j.Name, Namespace: j.Namespace, Revision: 1, IsInstall: true}
		if j.Later {
			options.Revision++
		}
		const skipSchemas = true // Helm would fetch their references.
		return util.ToRenderValuesWithSchemaValidation(j.chart, values, options, capabilities, skipSchemas)
	}
	top, err := scope()
	if err != nil {
		return err
	}
	if merged, _ := top["Values"].(common.Values); j.SkipSchemas || j.checkValues(j.chart, merged, nil) {
		j.render(scope, values)
	}
	return nil
}

func (j *job) load(given *Chart) (*chart.Chart, error) {
	files := make([]*archive.BufferedFile, len(given.Files))
	for i, file := range given.Files {
		files[i] = &archive.BufferedFile{Name: file.Name, Data: file.Data}
	}
	loaded, err := loader.LoadFiles(files)
	if err != nil {
		return nil, err
	}
	j.noteHelmsKeys(loaded)
	for _, file := range slices.Concat(loaded.Raw, loaded.Templates, loaded.Files) {
		j.names[file] = path.Join(given.Folder, file.Name)
	}
	for _, subchart := range given.Subcharts {
		sub, err := j.load(subchart)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", strings.TrimPrefix(subchart.Folder, given.Folder+"/"), err)
		}
		loaded.AddDependency(sub)
	}
	return loaded, nil
}

// lacking is for a chart whose dependencies have been processed, which leaves out those that are switched off.
func lacking(c *chart.Chart) (keys []string) {
	for _, dependency := range c.Metadata.Dependencies {
		if !slices.ContainsFunc(c.Dependencies(), func(sub *chart.Chart) bool { return sub.Name() == dependency.Name }) {
			keys = append(keys, cmp.Or(dependency.Alias, dependency.Name))
		}
	}
	for _, sub := range c.Dependencies() {
		keys = append(keys, lacking(sub)...)
	}
	return keys
}
