package helm

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	chart "helm.sh/helm/v4/pkg/chart/v2"
	"sigs.k8s.io/yaml"

	"github.com/crosscheck/crosscheck/runner/internal/deploy/helm/worker"
	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
)

// ChartFile marks a folder as a chart.
const ChartFile = "Chart.yaml"

// parts are the entries of a chart's folder that have a meaning to Helm.
var parts = []string{ChartFile, "values.yaml", "values.schema.json", "requirements.yaml", "templates", "crds", "charts"}

// IsPart reports whether a path that counts from a chart's folder has a meaning to Helm.
func IsPart(relative string) bool {
	top, _, _ := strings.Cut(relative, "/")
	return slices.Contains(parts, top)
}

// Chart is a chart's files as they were read, with its sub-charts.
type Chart struct {
	// anchor is the real path of its Chart.yaml, or of its archive.
	anchor string
	err    error
	top    *worker.Chart

	// contents holds every file by its name in reports, and onDisk the real path of those that bear on the output.
	contents map[string][]byte
	onDisk   map[string]string
	// lacking lists the dependencies that are not at hand, and fetched those that come from the cache.
	lacking, fetched []dependency
	schemas          func() referredSchemas
	quoted           func() map[string]bool
	// groups lists the API groups that its templates may ask for, and ownAPIs the versions and kinds of its crds/ among them.
	groups, ownAPIs func() []string
}

// dependency is an entry of a chart's dependencies for which it holds no sub-chart.
type dependency struct {
	*chart.Dependency
	of    *worker.Chart
	index int
	// path is its real path in the cache, and wanted what has to be fetched for it.
	path   string
	wanted manifest.Remote
	asker  func() *manifest.Fetched
}

// metadataOf is lenient, since Helm reports what is wrong with these files.
func metadataOf(c *worker.Chart) *chart.Metadata {
	metadata := &chart.Metadata{}
	for _, name := range []string{ChartFile, "requirements.yaml"} {
		if i := slices.IndexFunc(c.Files, func(file worker.File) bool { return file.Name == name }); i >= 0 && parse.CheckSize(string(c.Files[i].Data)) == nil {
			_ = yaml.Unmarshal(c.Files[i].Data, metadata)
		}
	}
	return metadata
}

// Name is the one that the chart gives itself.
func (c *Chart) Name() string {
	if c.top == nil {
		return ""
	}
	return metadataOf(c.top).Name
}

// templates yields the text of each template of the chart and its sub-charts, in no fixed order.
func (c *Chart) templates(yield func(text []byte) bool) {
	for name, text := range c.contents {
		if strings.Contains(name, "templates/") && !yield(text) {
			return
		}
	}
}

// Mentions reports whether matches holds for the text of any template.
func (c *Chart) Mentions(matches func(text []byte) bool) bool {
	for text := range c.templates {
		if matches(text) {
			return true
		}
	}
	return false
}

// MayRead reports whether a template seems to read, through .Files, a file at a path that counts from the chart's folder.
func (c *Chart) MayRead(relative string) bool {
	top, _, _ := strings.Cut(relative, "/")
	return c.quoted()[top]
}

var quotedPath = regexp.MustCompile(`"([\w.-]+)[/"]`)

// findQuoted returns the first step of every quoted path in the templates that use .Files.
func (c *Chart) findQuoted() map[string]bool {
	quoted := map[string]bool{}
	for text := range c.templates {
		if bytes.Contains(text, []byte("Files")) {
			for _, match := range quotedPath.FindAllSubmatch(text, -1) {
				quoted[string(match[1])] = true
			}
		}
	}
	return quoted
}

// locate finds a field of one of the chart's YAML files, or else its nearest parent.
func (c *Chart) locate(name string, field manifest.Path) (location manifest.Location, found bool) {
	return locatorOf(name, c.contents[name])(field)
}
