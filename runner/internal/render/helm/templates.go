package helm

import (
	"context"
	"errors"
	"math"
	"path"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/engine"

	"github.com/crosscheck/crosscheck/runner/internal/manifest"
	"github.com/crosscheck/crosscheck/runner/internal/parse"
	"github.com/crosscheck/crosscheck/runner/internal/render"
)

// templates are those of a chart and its enabled sub-charts.
type templates struct {
	chart *chart.Chart

	// scope makes the values anew, since templates can change them.
	scope func() (common.Values, error)

	// byName is keyed by Helm's name for a template, such as shop/charts/cache/templates/service.yaml.
	byName map[string]source

	// marked is the output with line marks, which is made only when a finding needs it.
	marked func() map[string]string
}

// source is a template as it was written.
type source struct {
	name, text string
	file       *common.File
}

func newTemplates(root *chart.Chart, names sources, scope func() (common.Values, error)) *templates {
	t := &templates{chart: root, scope: scope, byName: map[string]source{}}
	var visit func(*chart.Chart)
	visit = func(c *chart.Chart) {
		// Aliases of one sub-chart share its files, so each gets copies to edit.
		originals := c.Templates
		c.Templates = make([]*common.File, len(originals))
		for i, file := range originals {
			c.Templates[i] = &common.File{Name: file.Name}
			t.byName[path.Join(c.ChartFullPath(), file.Name)] = source{name: names[file], text: string(file.Data), file: c.Templates[i]}
		}
		for _, file := range c.Files {
			if text, _ := withStepsInData(string(file.Data)).(string); len(text) > len(file.Data) && !strings.HasPrefix(file.Name, "crds/") {
				file.Data = []byte(text)
			}
		}
		for _, sub := range c.Dependencies() {
			visit(sub)
		}
	}
	visit(root)
	t.marked = sync.OnceValue(func() map[string]string {
		// Marks break a template whose output another parses. Findings then keep their rendered lines.
		marked, _ := t.execute(context.Background(), true)
		return marked
	})
	return t
}

// renderings lets one rendering have the heap to itself.
var renderings sync.RWMutex

// render tries again alone when memory runs short, since the heap does not tell whose fault that is.
func (t *templates) render(ctx context.Context) (map[string]string, error) {
	under := func(lock sync.Locker) (map[string]string, error) {
		lock.Lock()
		defer lock.Unlock()
		return t.execute(ctx, false)
	}
	rendered, err := under(renderings.RLocker())
	if errors.Is(err, errTooMuch) {
		debug.FreeOSMemory()
		return under(&renderings)
	}
	return rendered, err
}

func (t *templates) execute(ctx context.Context, marked bool) (map[string]string, error) {
	memory := uint64(maxMemory)
	if marked {
		// The chart has kept to the limit once, and by now the heap grows for other reasons.
		memory = math.MaxInt64
	}
	for name, source := range t.byName {
		text := source.text
		if marked && !strings.HasPrefix(path.Base(name), "_") {
			text = withMarks(text)
		}
		source.file.Data = []byte(withSteps(name, text))
	}
	scope, err := t.scope()
	if err != nil {
		return nil, err
	}
	values, _ := scope["Values"].(common.Values)
	withStepsInData(map[string]any(values))
	var rendered map[string]string
	err = withinLimits(ctx, memory, func(funcs template.FuncMap) (err error) {
		rendered, err = engine.Engine{CustomTemplateFuncs: funcs}.RenderWithContext(ctx, t.chart, scope)
		return err
	})
	for name, text := range rendered {
		rendered[name] = separateDocuments(strings.ReplaceAll(text, stepInData, ""))
	}
	return rendered, err
}

// separateDocuments allows what Helm does: a document may start on the line of its "---", and its first line may be indented.
func separateDocuments(text string) string {
	var separated strings.Builder
	atStart := true
	for line := range strings.Lines(text) {
		if atStart {
			line = strings.TrimLeft(line, " \t")
		}
		if rest, found := strings.CutPrefix(line, "---"); found {
			separated.WriteString("---\n")
			if atStart, line = true, strings.TrimLeft(rest, " \t\r\n"); line == "" {
				continue
			}
		}
		separated.WriteString(line)
		atStart = atStart && strings.TrimSpace(line) == ""
	}
	return separated.String()
}

// parse reads the output of a template, and makes its places those of the template.
func (t *templates) parse(name, output string) parse.Result {
	source := t.byName[name]
	result := parse.Manifests(source.name, []byte(output))
	trace := &trace{lines: sync.OnceValue(func() []tracedLine { return traceLines(source.text, output, t.marked()[name]) })}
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

var (
	errorPlace = regexp.MustCompile(`([^\s(:"]+/templates/[^:]+):(\d+)(:\d+)?`)
	errorLead  = regexp.MustCompile(`^(execution|parse) error at \(\S+\): `)
)

// explain turns Helm's error into a finding at the line that failed.
func (t *templates) explain(err error) manifest.Finding {
	finding := manifest.Finding{Rule: ruleRender, Location: manifest.Location{File: t.anySource()}}
	message := errorPlace.ReplaceAllStringFunc(err.Error(), func(place string) string {
		match := errorPlace.FindStringSubmatch(place)
		source, known := t.byName[match[1]]
		if !known {
			return place
		}
		line, _ := strconv.Atoi(match[2])
		finding.Location = manifest.Location{File: source.name, Line: line}
		if lines := strings.Split(source.text, "\n"); line >= 1 && line <= len(lines) {
			text := strings.TrimRight(lines[line-1], "\r")
			finding.Location.Column, finding.Location.EndColumn = indentation(text)+1, len([]rune(text))+1
			if !strings.Contains(source.text, "Secret") && !strings.Contains(source.text, "stringData") {
				finding.Location.Excerpt = text
			}
		}
		return source.name + ":" + match[2]
	})
	message = errorLead.ReplaceAllString(strings.ReplaceAll(message, stepInData, ""), "")
	finding.Message = "chart " + t.chart.Name() + " does not render: " + render.OneLine(message)
	return finding
}

// anySource names a file of the chart, for an error that names none.
func (t *templates) anySource() string {
	first := ""
	for _, source := range t.byName {
		if first == "" || source.name < first {
			first = source.name
		}
	}
	return first
}
